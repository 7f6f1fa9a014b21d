package microsyntax

import (
	"slices"
	"strconv"
	"strings"

	"webvet/check"
	"webvet/page/css"
)

// Integer accepts digits with an optional minus sign.
func Integer(value string) *Fault {
	if all(strings.TrimPrefix(value, "-"), isDigit) {
		return nil
	}
	return notANumber(value, "a whole number")
}

// NonNegativeInteger accepts digits.
func NonNegativeInteger(value string) *Fault {
	if all(value, isDigit) {
		return nil
	}
	return notANumber(value, "a whole number, 0 or more")
}

// PositiveInteger accepts digits that are not all zero.
func PositiveInteger(value string) *Fault {
	if all(value, isDigit) && strings.Trim(value, "0") != "" {
		return nil
	}
	return notANumber(value, "a whole number, 1 or more")
}

// IntegerBetween accepts digits for a number from least to most.
func IntegerBetween(least, most int) Func {
	return func(value string) *Fault {
		if n, err := strconv.Atoi(value); err == nil && isDigit(value[0]) && least <= n && n <= most {
			return nil
		}
		return notANumber(value, "a whole number from "+strconv.Itoa(least)+" to "+strconv.Itoa(most))
	}
}

func notANumber(value, wanted string) *Fault {
	digits, unit := run(value, isDigit)
	switch {
	case value != Trim(value):
		return faultf("Write %s, with no spaces around it.", wanted)
	case digits != "" && (unit == "%" || all(unit, isLetter)):
		return faultf("Write %s, without the unit %s.", wanted, check.Quote(unit))
	}
	return faultf("Write %s.", wanted)
}

// parseFloat returns the value of a valid floating-point number.
func parseFloat(value string) (number float64, valid bool) {
	whole, rest := run(strings.TrimPrefix(value, "-"), isDigit)
	valid = whole != ""
	if fraction, found := strings.CutPrefix(rest, "."); found {
		fraction, rest = run(fraction, isDigit)
		valid = fraction != ""
	}
	if rest != "" {
		exponent := rest[1:]
		if exponent != "" && (exponent[0] == '+' || exponent[0] == '-') {
			exponent = exponent[1:]
		}
		valid = valid && rest[0]|0x20 == 'e' && all(exponent, isDigit)
	}
	if valid {
		// A number out of range is still well formed, and is taken as infinite.
		number, _ = strconv.ParseFloat(value, 64)
	}
	return number, valid
}

// Float accepts a floating-point number.
func Float(value string) *Fault {
	if _, valid := parseFloat(value); valid {
		return nil
	}
	return notANumber(value, "a number such as 2, -0.5 or 1e3")
}

// NonNegativeFloat accepts a floating-point number that is 0 or more.
func NonNegativeFloat(value string) *Fault {
	if number, valid := parseFloat(value); valid && number >= 0 {
		return nil
	}
	return notANumber(value, "a number that is 0 or more")
}

// PositiveFloat accepts a floating-point number above 0.
func PositiveFloat(value string) *Fault {
	if number, valid := parseFloat(value); valid && number > 0 {
		return nil
	}
	return notANumber(value, "a number above 0")
}

// Step accepts a positive number or "any".
func Step(value string) *Fault {
	if css.Lower(value) == "any" || PositiveFloat(value) == nil {
		return nil
	}
	return notANumber(value, `"any" or a number above 0`)
}

func coordinates(value string) ([]float64, *Fault) {
	var numbers []float64
	for item := range strings.SplitSeq(value, ",") {
		number, valid := parseFloat(item)
		if !valid {
			return nil, faultf("%s is no coordinate. Write numbers with only commas between them, and no spaces or units.", check.Quote(item))
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

// RectangleCoords accepts the coordinates of a rectangular area.
func RectangleCoords(value string) *Fault {
	n, fault := coordinates(value)
	switch {
	case fault != nil:
		return fault
	case len(n) != 4:
		return faultf("A rectangle takes four numbers: left,top,right,bottom.")
	case n[0] >= n[2] || n[1] >= n[3]:
		return faultf("In left,top,right,bottom, left must be less than right, and top less than bottom.")
	}
	return nil
}

// CircleCoords accepts the coordinates of a circular area.
func CircleCoords(value string) *Fault {
	n, fault := coordinates(value)
	if fault == nil && (len(n) != 3 || n[2] < 0) {
		return faultf("A circle takes three numbers, x,y,radius, and the radius cannot be negative.")
	}
	return fault
}

// PolygonCoords accepts the coordinates of a polygonal area.
func PolygonCoords(value string) *Fault {
	n, fault := coordinates(value)
	if fault == nil && (len(n) < 6 || len(n)%2 != 0) {
		return faultf("A polygon takes three or more x,y pairs.")
	}
	return fault
}

// IconSizes accepts the sizes attribute of a link: "any", or sizes such as 16x16.
func IconSizes(value string) *Fault {
	value = css.Lower(value)
	if Trim(value) == "" {
		return faultf(`Write sizes such as "32x32", or "any".`)
	}
	for size := range Fields(value) {
		width, height, _ := strings.Cut(size, "x")
		if size != "any" && slices.ContainsFunc([]string{width, height}, func(n string) bool { return !all(n, isDigit) || n[0] == '0' }) {
			return faultf(`%s is no icon size. Write sizes such as "32x32" between spaces, or "any".`, check.Quote(size))
		}
	}
	return uniqueTokens(value)
}
