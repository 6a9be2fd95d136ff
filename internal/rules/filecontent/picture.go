package filecontent

import (
	"bytes"
	"context"
	"fmt"
	"image"
	_ "image/gif" // registers its format
	"image/jpeg"
	_ "image/png" // registers its format
	"io"
	"slices"

	_ "golang.org/x/image/bmp" // registers its format
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	_ "golang.org/x/image/webp" // registers its format

	"beryl/gen/limit"
	"beryl/internal/rules/scrub"
)

// Models scale down what is longer than longestSide, and clients refuse a reply much over a megabyte.
const longestSide, largestPicture = 1568, 700 << 10

// Picture is one that a model can take. If there is none, Remark says why.
type Picture struct {
	ContentType, Remark string
	Content             []byte
}

// IsPicture is true of the types that ReadPicture takes.
func IsPicture(contentType string) bool {
	return slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp"}, contentType)
}

// decoding lets one picture at a time be in memory, at up to eight bytes for a pixel.
var decoding = make(chan struct{}, 1)

// ReadPicture returns a small picture as it is, and any other upright and scaled down.
func ReadPicture(ctx context.Context, file *io.SectionReader) (Picture, error) {
	select {
	case decoding <- struct{}{}:
		defer func() { <-decoding }()
	case <-ctx.Done():
		return Picture{}, ctx.Err()
	}
	content := make([]byte, file.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return Picture{}, err
	}
	damaged, orientation := Picture{Remark: "The picture is damaged, or in a form that Beryl cannot read."}, scrub.Orientation(content)
	size, format, err := image.DecodeConfig(bytes.NewReader(content))
	switch {
	case err != nil, size.Width == 0, size.Height == 0:
		return damaged, nil
	case size.Width > limit.Picture.Max/size.Height:
		return Picture{Remark: fmt.Sprintf("The picture has over %d million pixels.", limit.Picture.Max/1e6)}, nil
	case max(size.Width, size.Height) <= longestSide && len(content) <= largestPicture && format != "bmp" && orientation == 1:
		return Picture{ContentType: "image/" + format, Content: content}, nil
	}
	original, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return damaged, nil
	}
	small := upright(scaled(original), orientation)
	var encoded bytes.Buffer
	for quality := 85; quality > 0 && err == nil && (encoded.Len() == 0 || encoded.Len() > largestPicture); quality -= 25 {
		encoded.Reset()
		err = jpeg.Encode(&encoded, small, &jpeg.Options{Quality: quality})
	}
	return Picture{ContentType: "image/jpeg", Content: encoded.Bytes()}, err
}

// scaled puts white behind what is transparent.
func scaled(original image.Image) *image.RGBA {
	from := original.Bounds()
	longest := max(from.Dx(), from.Dy(), longestSide)
	small := image.NewRGBA(image.Rect(0, 0, max(1, from.Dx()*longestSide/longest), max(1, from.Dy()*longestSide/longest)))
	draw.Draw(small, small.Rect, image.White, image.Point{}, draw.Src)
	draw.BiLinear.Scale(small, small.Rect, original, from, draw.Over, nil)
	return small
}

func upright(stored *image.RGBA, orientation int) *image.RGBA {
	const firstSideways = 5
	size := stored.Rect.Size()
	w, h := float64(size.X), float64(size.Y)
	turn, isTurned := map[int]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, h, 1, 0, 0}, 7: {0, -1, h, -1, 0, w}, 8: {0, 1, 0, -1, 0, w},
	}[orientation]
	if !isTurned {
		return stored
	} else if orientation >= firstSideways {
		size.X, size.Y = size.Y, size.X
	}
	turned := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(turned, turn, stored, stored.Rect, draw.Src, nil)
	return turned
}
