#include "textflag.h"

// These are encoded by hand, since Go's assembler lacks most of them. They take the numbers of registers, the result last.
#define SMLAL(m, n, d) WORD $(0x0e608000 | (m)<<16 | (n)<<5 | (d))
#define SMLAL2(m, n, d) WORD $(0x4e608000 | (m)<<16 | (n)<<5 | (d))
#define SMULL(m, n, d) WORD $(0x0e20c000 | (m)<<16 | (n)<<5 | (d))
#define SMULL2(m, n, d) WORD $(0x4e20c000 | (m)<<16 | (n)<<5 | (d))
#define SADALP(n, d) WORD $(0x4e606800 | (n)<<5 | (d))
#define SCVTF(n, d) WORD $(0x4e21d800 | (n)<<5 | (d))
#define FMLA(m, n, d) WORD $(0x4e20cc00 | (m)<<16 | (n)<<5 | (d))

#define CLEAR(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16

// ROW adds two cells of a row, times the panel's sixteen pairs in V0 to V3, to the four registers of that row's sums.
#define ROW(row, sums) \
	VLD2R.P 4(row), [V4.H8, V5.H8]; \
	SMLAL(4, 0, sums); SMLAL2(4, 0, sums+1); SMLAL(4, 2, sums+2); SMLAL2(4, 2, sums+3); \
	SMLAL(5, 1, sums); SMLAL2(5, 1, sums+1); SMLAL(5, 3, sums+2); SMLAL2(5, 3, sums+3)

// STORE scales a row's sums by its own scale and that in F5, adds the bias, and goes on to the next row.
#define STORE(sums) \
	FMOVS.P 4(R2), F4; \
	FMULS   F5, F4; \
	VDUP    V4.S[0], V4.S4; \
	VLD1    (R3), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	SCVTF(sums, sums); SCVTF(sums+1, sums+1); SCVTF(sums+2, sums+2); SCVTF(sums+3, sums+3); \
	FMLA(4, sums, 0); FMLA(4, sums+1, 1); FMLA(4, sums+2, 2); FMLA(4, sums+3, 3); \
	VST1    [V0.S4, V1.S4, V2.S4, V3.S4], (R0); \
	ADD     R1<<2, R0

// func multiplyTileNEON(out []float32, outStride int, in, panel []int16, rowScales, bias []float32, scale float32)
TEXT ·multiplyTileNEON(SB), NOSPLIT, $0-132
	MOVD in_base+32(FP), R2
	MOVD panel_base+56(FP), R0
	MOVD panel_len+64(FP), R1
	ADD  R1>>3, R2, R3         // the starts of the other rows
	ADD  R1>>3, R3, R4
	ADD  R1>>3, R4, R5
	ADD  R1>>3, R5, R6
	ADD  R1>>3, R6, R7
	CLEAR(V8, V9, V10, V11)
	CLEAR(V12, V13, V14, V15)
	CLEAR(V16, V17, V18, V19)
	CLEAR(V20, V21, V22, V23)
	CLEAR(V24, V25, V26, V27)
	CLEAR(V28, V29, V30, V31)

next:
	VLD2.P 32(R0), [V0.H8, V1.H8]
	VLD2.P 32(R0), [V2.H8, V3.H8]
	ROW(R2, 8)
	ROW(R3, 12)
	ROW(R4, 16)
	ROW(R5, 20)
	ROW(R6, 24)
	ROW(R7, 28)
	SUBS   $32, R1
	BGT    next

	MOVD  out_base+0(FP), R0
	MOVD  outStride+24(FP), R1
	MOVD  rowScales_base+80(FP), R2
	MOVD  bias_base+104(FP), R3
	FMOVS scale+128(FP), F5
	STORE(8)
	STORE(12)
	STORE(16)
	STORE(20)
	STORE(24)
	STORE(28)
	RET

// func dotNEON(a, b []byte) (sum int32)
TEXT ·dotNEON(SB), NOSPLIT, $0-52
	MOVD  a_base+0(FP), R0
	MOVD  a_len+8(FP), R1
	MOVD  b_base+24(FP), R2
	VMOVI $0, V0.B16

next:
	VLD1.P 16(R0), [V1.B16]
	VLD1.P 16(R2), [V2.B16]
	SMULL(1, 2, 3)
	SMULL2(1, 2, 4)
	SADALP(3, 0)
	SADALP(4, 0)
	SUBS   $16, R1
	BGT    next

	VADDV V0.S4, V0
	VMOV  V0.S[0], R0
	MOVW  R0, sum+48(FP)
	RET
