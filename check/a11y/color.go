package a11y

import (
	"fmt"
	"math"

	"webvet/page"
)

// paint is a colour premultiplied by its alpha.
type paint struct{ r, g, b, a float32 }

func paintOf(c page.Color) paint { return paint{c.R, c.G, c.B, 1}.faded(c.A) }

func (p paint) faded(by float32) paint { return paint{p.r * by, p.g * by, p.b * by, p.a * by} }

func (p paint) plus(q paint) paint { return paint{p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a} }

func (p paint) over(below paint) paint { return p.plus(below.faded(1 - p.a)) }

func (p paint) String() string {
	return fmt.Sprintf("#%02x%02x%02x", uint8(p.r*255+0.5), uint8(p.g*255+0.5), uint8(p.b*255+0.5))
}

// luminance is WCAG's relative luminance of an opaque paint.
func (p paint) luminance() float64 {
	linear := func(part float32) float64 {
		if part <= 0.04045 {
			return float64(part) / 12.92
		}
		return math.Pow((float64(part)+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(p.r) + 0.7152*linear(p.g) + 0.0722*linear(p.b)
}

// pixels are what is painted at a letter and just beside it.
type pixels struct{ text, ground paint }

func (p pixels) faded(by float32) pixels { return pixels{p.text.faded(by), p.ground.faded(by)} }

func (p pixels) over(below paint) pixels { return pixels{p.text.over(below), p.ground.over(below)} }

func (p pixels) contrast() float64 {
	a, b := p.text.luminance()+0.05, p.ground.luminance()+0.05
	return max(a, b) / min(a, b)
}
