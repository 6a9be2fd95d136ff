package scrub_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/scrub"
)

const (
	// exif turns the picture a quarter round, and then has a place.
	exif    = "II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00\x00\x00\x00\x00 PLACE"
	upright = "\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06"
	xmp     = "<x:xmpmeta> and some room to spare, PLACE </x:xmpmeta>"
)

func big(n int) string    { return string(binary.BigEndian.AppendUint32(nil, uint32(n))) }
func little(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }

func box(kind string, parts ...string) string {
	content := strings.Join(parts, "")
	return big(8+len(content)) + kind + content
}

func samples(t testing.TB) map[string]string {
	var asJPEG, asPNG bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, 9, 5))
	require.NoError(t, jpeg.Encode(&asJPEG, picture, nil))
	require.NoError(t, png.Encode(&asPNG, picture))
	segment := func(marker, content string) string { return marker + big(2 + len(content))[2:] + content }
	chunk := func(name, content string) string {
		return big(len(content)) + name + content + big(int(crc32.ChecksumIEEE([]byte(name+content))))
	}
	riff := func(name, content string) string {
		return name + little(len(content)) + content + strings.Repeat("\x00", len(content)%2)
	}
	const pngHeader = 33

	item := func(id int, kind string) string {
		return box("infe", big(2<<24), big(id)[2:], "\x00\x00", kind, "\x00")
	}
	place := func(id, method, at, length int) string { return big(id<<16|method) + big(1) + big(at) + big(length) }
	heic := func(data int) string {
		return box("ftyp", "heic", big(0)) + box("meta", big(0),
			box("iinf", big(0), "\x00\x03", item(1, "hvc1"), item(2, "Exif"), item(3, "mime")),
			box("iloc", big(1<<24), "\x44\x00\x00\x03", place(1, 0, data, 6), place(2, 0, data+6, 4+len(exif)), place(3, 1, 0, len(xmp))),
			box("idat", xmp))
	}
	return map[string]string{
		"jpeg": "\xff\xd8" + segment("\xff\xe1", "Exif\x00\x00"+exif) + segment("\xff\xe1", xmp) + segment("\xff\xe2", "ICC_PROFILE\x00PIXELS") +
			segment("\xff\xfe", "PLACE") + asJPEG.String()[2:] + "\xff\xd8 a second image with a PLACE",
		"png":  asPNG.String()[:pngHeader] + chunk("eXIf", exif) + chunk("iTXt", xmp) + chunk("iCCP", "PIXELS") + asPNG.String()[pngHeader:] + "PLACE",
		"webp": riff("RIFF", "WEBP"+riff("VP8X", "\x0c"+strings.Repeat("\x00", 9))+riff("VP8L", "PIXELS!")+riff("EXIF", exif)+riff("XMP ", xmp)),
		"heic": heic(len(heic(0))+8) + box("mdat", "PIXELS", big(0), exif),
		"mp4":  box("ftyp", "isom") + box("uuid", xmp) + box("moov", box("trak", box("tkhd", upright), box("meta", "PLACE")), box("udta", "PLACE")) + box("mdat", "PIXELS"),
	}
}

func publicCopy(t testing.TB, stored string) (string, error) {
	file := io.NewSectionReader(strings.NewReader(stored), 0, int64(len(stored)))
	plan, err := scrub.Plan(file)
	if err != nil {
		return "", err
	}
	public, err := io.ReadAll(plan.Of(file))
	require.NoError(t, err)
	require.NoError(t, iotest.TestReader(plan.Of(file), public), "any range of it reads the same")
	return string(public), nil
}

func TestACopyKeepsThePixelsAndTheWayUpButNotThePlace(t *testing.T) {
	t.Parallel()
	for format, stored := range samples(t) {
		public, err := publicCopy(t, stored)
		require.NoError(t, err, format)
		assert.NotContains(t, public, "PLACE", format)
		assert.Contains(t, public, upright, format)
		assert.Contains(t, public, "PIXELS", format)
		switch format {
		case "jpeg", "png":
			_, _, err := image.Decode(strings.NewReader(public))
			assert.NoError(t, err, format)
		case "webp":
			assert.Equal(t, []string{little(len(public) - 8), "\x08"}, []string{public[4:8], public[20:21]}, "its length and its features")
		default:
			assert.Equal(t, strings.Index(stored, "PIXELS"), strings.Index(public, "PIXELS"), "offsets hold in %s", format)
		}
	}
}

func TestOtherFilesStayAsTheyAre(t *testing.T) {
	t.Parallel()
	for _, stored := range []string{"", "a", "%PDF-1.7 PLACE", "RIFF\x04\x00\x00\x00WAVE"} {
		public, err := publicCopy(t, stored)
		require.NoError(t, err)
		assert.Equal(t, stored, public)
	}
}

func TestAFileThatIsCutOffGivesNothingAway(t *testing.T) {
	t.Parallel()
	for format, stored := range samples(t) {
		for length := range stored {
			public, err := publicCopy(t, stored[:length])
			assert.True(t, slices.Contains([]error{nil, scrub.ErrDamaged}, err), "%s at %d: %v", format, length, err)
			assert.NotContains(t, public, "PLACE", "%s at %d", format, length)
		}
	}
}

func FuzzPlan(f *testing.F) {
	for _, stored := range samples(f) {
		f.Add(stored)
	}
	f.Fuzz(func(t *testing.T, stored string) {
		if _, err := publicCopy(t, stored); err != nil {
			require.ErrorIs(t, err, scrub.ErrDamaged)
		}
	})
}
