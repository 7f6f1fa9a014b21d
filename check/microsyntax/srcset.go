package microsyntax

import (
	"strings"

	"webvet/check"
	"webvet/page"
)

// Srcset accepts the srcset of an element that has no sizes attribute.
// Whether width descriptors need one is for the caller to say, with HasWidths.
func Srcset(value string) *Fault {
	_, fault := srcset(value)
	return fault
}

// SrcsetWithSizes accepts the srcset of an element that has a sizes attribute.
func SrcsetWithSizes(value string) *Fault {
	widths, fault := srcset(value)
	if fault == nil && !widths {
		return faultf(`With a sizes attribute, each image needs its width, as in "photo.jpg 800w". Add widths, or remove sizes.`)
	}
	return fault
}

// HasWidths reports whether a srcset uses width descriptors.
func HasWidths(value string) bool {
	widths, _ := srcset(value)
	return widths
}

func srcset(value string) (widths bool, fault *Fault) {
	seen := map[float64]bool{}
	missing := func() *Fault {
		return faultf("An image is missing from the list. Give a URL, or remove the spare comma.")
	}
	if value = Trim(value); value == "" || strings.HasSuffix(value, ",") {
		return false, missing()
	}
	for candidate := range page.Srcset(value) {
		ref := candidate.URL
		if ref == "" {
			return widths, missing()
		}
		size, isWidth, fault := imageDescriptor(candidate.Descriptors)
		switch {
		case fault != nil:
			return widths, fault
		case len(seen) > 0 && isWidth != widths:
			return true, faultf(`Give a width such as "800w" for every image or for none.`)
		case seen[size]:
			return widths, faultf("%s has the same width or density as an earlier image, so it is never used.", check.Quote(ref))
		}
		widths, seen[size] = isWidth, true
		if fault := URL(ref); fault != nil {
			return widths, fault
		}
	}
	return widths, nil
}

func imageDescriptor(descriptor string) (size float64, isWidth bool, fault *Fault) {
	if descriptor == "" {
		return 1, false, nil
	}
	number, unit := descriptor[:len(descriptor)-1], descriptor[len(descriptor)-1]
	if size, _ = parseFloat(number); size > 0 && (unit == 'x' || unit == 'w' && all(number, isDigit)) {
		return size, unit == 'w', nil
	}
	return 0, false, faultf(`%s is not a width such as "800w" or a density such as "2x". Give one of those, and write a space in a URL as "%%20".`, check.Quote(descriptor))
}
