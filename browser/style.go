package browser

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/domsnapshot"

	"webvet/page"
)

// properties are the computed values to ask for. Each costs time for every node of every page.
var properties = [...]struct {
	name string
	set  func(style *page.Style, value string)
}{
	{"display", func(s *page.Style, v string) { s.Display = v }},
	{"visibility", func(s *page.Style, v string) { s.Visibility = v }},
	{"content-visibility", func(s *page.Style, v string) { s.ContentVisibility = v }},
	{"position", func(s *page.Style, v string) { s.Position = v }},
	{"overflow-x", func(s *page.Style, v string) { s.OverflowX = v }},
	{"overflow-y", func(s *page.Style, v string) { s.OverflowY = v }},
	{"clip", func(s *page.Style, v string) { s.Clip = v }},
	{"clip-path", func(s *page.Style, v string) { s.ClipPath = v }},
	{"transform", func(s *page.Style, v string) { s.Transform = v }},
	{"filter", func(s *page.Style, v string) { s.Filter = v }},
	{"mix-blend-mode", func(s *page.Style, v string) { s.MixBlendMode = v }},
	{"text-shadow", func(s *page.Style, v string) { s.ShadowColors = colorsIn(v) }},
	{"font-family", func(s *page.Style, v string) { s.FontFamily = v }},
	{"border-bottom-width", func(s *page.Style, v string) { s.BorderBottomWidth = number(v) }},
	{"text-decoration-line", func(s *page.Style, v string) { s.TextDecorationLine = v }},
	{"-webkit-text-fill-color", func(s *page.Style, v string) { s.Color = parseColor(v) }},
	{"background-color", func(s *page.Style, v string) { s.BackgroundColor = parseColor(v) }},
	{"background-image", func(s *page.Style, v string) { s.BackgroundImage, s.Gradient = strings.Contains(v, "("), gradient(v) }},
	{"overlay", func(s *page.Style, v string) { s.TopLayer = v == "auto" }},
	{"opacity", func(s *page.Style, v string) { s.Opacity = number(v) }},
	{"font-size", func(s *page.Style, v string) { s.FontSize = number(v) }},
	{"font-weight", func(s *page.Style, v string) { s.FontWeight = number(v) }},
	// These come after font-size, which a percentage refers to.
	{"line-height", func(s *page.Style, v string) { s.LineHeight = length(v, s.FontSize) }},
	{"letter-spacing", func(s *page.Style, v string) { s.LetterSpacing = length(v, s.FontSize) }},
	{"word-spacing", func(s *page.Style, v string) { s.WordSpacing = length(v, s.FontSize) }},
}

func styleNames() []string {
	names := make([]string, len(properties))
	for i, property := range properties {
		names[i] = property.name
	}
	return names
}

// styleKey holds the index of each property's value in the snapshot's strings.
type styleKey [len(properties)]int64

// style returns the one Style with these values; nil for the document, which has none.
func (s *snapshot) style(values domsnapshot.ArrayOfStrings) *page.Style {
	if len(values) != len(properties) {
		return nil
	}
	key := styleKey(values)
	style := s.styles[key]
	if style == nil {
		style = new(page.Style)
		for i, property := range properties {
			value := s.text(domsnapshot.StringIndex(values[i]))
			property.set(style, cmp.Or(s.srgb[value], value))
		}
		s.styles[key] = style
	}
	return style
}

// number reads a number or a length in pixels. A keyword is 0.
func number(value string) float32 {
	parsed, _ := strconv.ParseFloat(strings.TrimSuffix(value, "px"), 32)
	return float32(parsed)
}

func length(value string, fontSize float32) float32 {
	if percent, ok := strings.CutSuffix(value, "%"); ok {
		return number(percent) * fontSize / 100
	}
	return number(value)
}

// isWideColor reports whether text looks like a computed colour that parseColor cannot read.
func isWideColor(text string) bool {
	function, rest, _ := strings.Cut(text[:min(len(text), len("color(srgb "))], "(")
	switch function {
	case "lab", "lch", "oklab", "oklch", "color":
		return rest != "" && rest != "srgb " && strings.HasSuffix(text, ")")
	}
	return false
}

// parseColor reads rgb(), rgba() and color(srgb), as a browser writes them. It clips to the gamut.
func parseColor(value string) page.Color {
	function, arguments, _ := strings.Cut(value, "(")
	scale := float32(255)
	if function == "color" {
		scale, arguments = 1, strings.TrimPrefix(arguments, "srgb")
	}
	parts := strings.FieldsFunc(arguments, func(r rune) bool { return strings.ContainsRune(" ,/)", r) })
	if len(parts) < 3 {
		return page.Color{}
	}
	parts = append(parts, "1")
	part := func(i int, scale float32) float32 { return min(max(number(parts[i])/scale, 0), 1) }
	return page.Color{R: part(0, scale), G: part(1, scale), B: part(2, scale), A: part(3, 1)}
}

// colorsIn returns the rgb() and rgba() colours in a value.
func colorsIn(value string) (colors []page.Color) {
	for _, rest := range strings.Split(value, "rgb")[1:] {
		color, _, _ := strings.Cut(rest, ")")
		colors = append(colors, parseColor(color))
	}
	return colors
}

// gradient returns the colours of a background image that has no other function than one gradient and its colours.
func gradient(image string) []page.Color {
	function, _, _ := strings.Cut(image, "(")
	if !strings.HasSuffix(function, "gradient") || strings.Count(image, "(") != 1+strings.Count(image, "rgb") {
		return nil
	}
	return colorsIn(image)
}
