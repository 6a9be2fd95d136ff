#include "textflag.h"

// ROW adds two cells of a row, times the panel's sixteen pairs in Y12 and Y13, to that row's sums.
#define ROW(pair, left, right) \
	VPBROADCASTD pair, Y14; \
	VPMADDWD     Y12, Y14, Y15; \
	VPADDD       Y15, left, left; \
	VPMADDWD     Y13, Y14, Y14; \
	VPADDD       Y14, right, right

// STORE scales a row's sums by its own scale and that in Y15, adds the bias in Y12 and Y13, and goes on to the next row.
#define STORE(scale, left, right) \
	VBROADCASTSS scale, Y14; \
	VMULPS       Y15, Y14, Y14; \
	VCVTDQ2PS    left, left; \
	VCVTDQ2PS    right, right; \
	VFMADD213PS  Y12, Y14, left; \
	VFMADD213PS  Y13, Y14, right; \
	VMOVUPS      left, (DI); \
	VMOVUPS      right, 32(DI); \
	LEAQ         (DI)(R8*4), DI

// TOTAL adds the eight numbers of Y0 up in X0.
#define TOTAL \
	VEXTRACTF128 $1, Y0, X1; \
	VADDPS       X1, X0, X0; \
	VHADDPS      X0, X0, X0; \
	VHADDPS      X0, X0, X0

// func multiplyTileAVX2(out []float32, outStride int, in, panel []int16, rowScales, bias []float32, scale float32)
TEXT ·multiplyTileAVX2(SB), NOSPLIT, $0-132
	MOVQ in_base+32(FP), SI
	MOVQ panel_base+56(FP), BX
	MOVQ panel_len+64(FP), CX
	MOVQ CX, R9
	SHRQ $3, R9         // the bytes of a row
	LEAQ (SI)(R9*2), DX // the fourth row
	ADDQ R9, DX
	VZEROALL

next:
	VMOVDQU (BX), Y12
	VMOVDQU 32(BX), Y13
	ROW((SI), Y0, Y1)
	ROW((SI)(R9*1), Y2, Y3)
	ROW((SI)(R9*2), Y4, Y5)
	ROW((DX), Y6, Y7)
	ROW((DX)(R9*1), Y8, Y9)
	ROW((DX)(R9*2), Y10, Y11)
	ADDQ $4, SI
	ADDQ $4, DX
	ADDQ $64, BX
	SUBQ $32, CX
	JG   next

	MOVQ         out_base+0(FP), DI
	MOVQ         outStride+24(FP), R8
	MOVQ         rowScales_base+80(FP), SI
	MOVQ         bias_base+104(FP), AX
	VMOVUPS      (AX), Y12
	VMOVUPS      32(AX), Y13
	VBROADCASTSS scale+128(FP), Y15
	STORE((SI), Y0, Y1)
	STORE(4(SI), Y2, Y3)
	STORE(8(SI), Y4, Y5)
	STORE(12(SI), Y6, Y7)
	STORE(16(SI), Y8, Y9)
	STORE(20(SI), Y10, Y11)
	VZEROUPPER
	RET

// func squaresAVX2(in []float32) (sum float32)
TEXT ·squaresAVX2(SB), NOSPLIT, $0-28
	MOVQ   in_base+0(FP), SI
	MOVQ   in_len+8(FP), CX
	VXORPS Y0, Y0, Y0

next:
	VMOVUPS     (SI), Y1
	VFMADD231PS Y1, Y1, Y0
	ADDQ        $32, SI
	SUBQ        $8, CX
	JG          next

	TOTAL
	VMOVSS X0, sum+24(FP)
	VZEROUPPER
	RET

// func roundAVX2(out []int16, in []float32, enlarge float32)
TEXT ·roundAVX2(SB), NOSPLIT, $0-52
	MOVQ         out_base+0(FP), DI
	MOVQ         in_base+24(FP), SI
	MOVQ         in_len+32(FP), CX
	VBROADCASTSS enlarge+48(FP), Y2

next:
	VMULPS       (SI), Y2, Y0
	VCVTPS2DQ    Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKSSDW    X1, X0, X0
	VMOVDQU      X0, (DI)
	ADDQ         $32, SI
	ADDQ         $16, DI
	SUBQ         $8, CX
	JG           next

	VZEROUPPER
	RET

// func fadeAVX2(out, in []float32, p *polynomial, centre float32) (sum float32)
TEXT ·fadeAVX2(SB), NOSPLIT, $0-68
	MOVQ         out_base+0(FP), DI
	MOVQ         in_base+24(FP), SI
	MOVQ         in_len+32(FP), CX
	MOVQ         p+48(FP), AX
	VBROADCASTSS centre+56(FP), Y3
	VPCMPEQD     Y4, Y4, Y4
	VPSRLD       $1, Y4, Y4        // all but the sign
	VBROADCASTSS (AX), Y5
	VBROADCASTSS 4(AX), Y6
	VBROADCASTSS 8(AX), Y7
	VBROADCASTSS 12(AX), Y8
	VBROADCASTSS 16(AX), Y9
	VBROADCASTSS 20(AX), Y10
	VBROADCASTSS 24(AX), Y11       // which is one
	VXORPS       Y0, Y0, Y0

next:
	VSUBPS      (SI), Y3, Y2
	VANDPS      Y4, Y2, Y2
	VMOVAPS     Y5, Y1
	VFMADD213PS Y6, Y2, Y1
	VFMADD213PS Y7, Y2, Y1
	VFMADD213PS Y8, Y2, Y1
	VFMADD213PS Y9, Y2, Y1
	VFMADD213PS Y10, Y2, Y1
	VFMADD213PS Y11, Y2, Y1
	VMULPS      Y1, Y1, Y1
	VMULPS      Y1, Y1, Y1
	VMULPS      Y1, Y1, Y1
	VMULPS      Y1, Y1, Y1
	VDIVPS      Y1, Y11, Y1
	VMOVUPS     Y1, (DI)
	VADDPS      Y1, Y0, Y0
	ADDQ        $32, SI
	ADDQ        $32, DI
	SUBQ        $8, CX
	JG          next

	TOTAL
	VMOVSS X0, sum+64(FP)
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
