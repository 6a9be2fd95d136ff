#include "textflag.h"

// ROW adds one number of a row, times the panel's sixteen in Y12 and Y13, to that row's sums.
#define ROW(number, spare, left, right) \
	VBROADCASTSS number, spare; \
	VFMADD231PS  Y12, spare, left; \
	VFMADD231PS  Y13, spare, right

#define START(left, right) VMOVUPS (AX), left; VMOVUPS 32(AX), right
#define STORE(left, right) VMOVUPS left, (DI); VMOVUPS right, 32(DI); ADDQ R8, DI

// func multiplyTileAVX2(out []float32, outStride int, in []float32, inStride int, panel, bias []float32)
TEXT ·multiplyTileAVX2(SB), NOSPLIT, $0-112
	MOVQ out_base+0(FP), DI
	MOVQ outStride+24(FP), R8
	MOVQ in_base+32(FP), SI
	MOVQ inStride+56(FP), R9
	MOVQ panel_base+64(FP), BX
	MOVQ panel_len+72(FP), CX
	MOVQ bias_base+88(FP), AX
	SHLQ $2, R8
	SHLQ $2, R9
	LEAQ (SI)(R9*2), DX // the fourth row
	ADDQ R9, DX
	START(Y0, Y1)
	START(Y2, Y3)
	START(Y4, Y5)
	START(Y6, Y7)
	START(Y8, Y9)
	START(Y10, Y11)

next:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	ROW((SI), Y14, Y0, Y1)
	ROW((SI)(R9*1), Y15, Y2, Y3)
	ROW((SI)(R9*2), Y14, Y4, Y5)
	ROW((DX), Y15, Y6, Y7)
	ROW((DX)(R9*1), Y14, Y8, Y9)
	ROW((DX)(R9*2), Y15, Y10, Y11)
	ADDQ $4, SI
	ADDQ $4, DX
	ADDQ $64, BX
	SUBQ $16, CX
	JG   next

	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET

// func dotAVX2(a, b []byte) (sum int32)
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ  a_base+0(FP), SI
	MOVQ  a_len+8(FP), CX
	MOVQ  b_base+24(FP), DI
	VPXOR Y0, Y0, Y0

next:
	VPMOVSXBW (SI), Y1
	VPMOVSXBW (DI), Y2
	VPMADDWD  Y1, Y2, Y1
	VPADDD    Y1, Y0, Y0
	ADDQ      $16, SI
	ADDQ      $16, DI
	SUBQ      $16, CX
	JG        next

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, sum+48(FP)
	VZEROUPPER
	RET
