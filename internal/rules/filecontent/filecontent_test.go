package filecontent_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/filecontent"
)

func fileOf(content []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
}

func TestTextIsReadAsItWasSaved(t *testing.T) {
	for content, want := range map[string]string{
		"café": "café", "\ufeffcafé": "café", "\xff\xfec\x00a\x00f\x00\xe9\x00": "café", "<svg></svg>": "<svg></svg>", "PK\x03\x04\x00": "", "BMI,weight": "BMI,weight", "%PDF-1.4 damaged": "",
	} {
		read, err := filecontent.ReadText(t.Context(), fileOf([]byte(content)))
		require.NoError(t, err)
		assert.Equal(t, want, read.Text)
		assert.Equal(t, want == "", read.Remark != "", "%q", content)
	}
}

func TestAPDFThatUnpacksWithoutEndIsGivenUp(t *testing.T) {
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	for spaces := bytes.Repeat([]byte(" "), 1<<20); packed.Len() < 600_000; {
		_, _ = packer.Write(spaces)
	}
	require.NoError(t, packer.Close())
	bomb := fmt.Appendf(nil, "%%PDF-1.4\n1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj\n2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj\n"+
		"3 0 obj <</Type /Page /Parent 2 0 R /Contents 4 0 R>> endobj\n4 0 obj <</Filter /FlateDecode /Length %d>> stream\n%s\nendstream endobj\ntrailer <</Root 1 0 R>>", packed.Len(), &packed)
	for range 2 { // the reader is free again afterwards
		read, err := filecontent.ReadText(t.Context(), fileOf(bomb))
		require.NoError(t, err)
		assert.Contains(t, read.Remark, "too much time or memory")
	}
}

func TestAPhotoIsTurnedUpright(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 64, 32))
	for y := range 32 {
		for x := range 16 {
			stored.SetGray(x, y, color.Gray{Y: 255})
		}
	}
	var encoded bytes.Buffer
	require.NoError(t, jpeg.Encode(&encoded, stored, nil))
	const leftIsUp = "\xff\xd8\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	picture, err := filecontent.ReadPicture(t.Context(), fileOf(append([]byte(leftIsUp), encoded.Bytes()[2:]...)))
	require.NoError(t, err)
	shown, err := jpeg.Decode(bytes.NewReader(picture.Content))
	require.NoError(t, err)
	assert.Equal(t, image.Pt(32, 64), shown.Bounds().Size())
	top, _, _, _ := shown.At(16, 4).RGBA()
	assert.Greater(t, top, uint32(0xf000))
}

func TestAHugePictureIsNotDecoded(t *testing.T) {
	picture, err := filecontent.ReadPicture(t.Context(), fileOf([]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00")))
	require.NoError(t, err)
	assert.Contains(t, picture.Remark, "million pixels")
}
