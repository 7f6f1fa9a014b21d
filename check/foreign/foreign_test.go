package foreign

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"webvet/check"
	"webvet/check/checktest"
)

func TestExamples(t *testing.T) { checktest.Examples(t, Checkers) }

func TestFixtures(t *testing.T) { checktest.Fixtures(t, Checkers) }

func TestAllowedNames(t *testing.T) {
	example := inSVG(`<my-icon size="2"><anything/></my-icon><filter><feBlend :in2="source"/></filter>`)
	if findings, _ := checktest.Findings(t, Checkers, check.Options{}, example); len(findings) != 2 {
		t.Errorf("without the options: %v", findings)
	}
	options := check.Options{AllowAttributes: []string{":*"}, AllowElements: []string{"my-*"}}
	if findings, _ := checktest.Findings(t, Checkers, options, example); len(findings) != 0 {
		t.Errorf("with the options: %v", findings)
	}
}

func TestDefinitionsNameOnlyWhatExists(t *testing.T) {
	for _, v := range []*vocabulary{svg(), mathML()} {
		placed := map[string]bool{v.root: true}
		for name, compiled := range v.elements {
			e := compiled()
			for child := range e.allowed {
				placed[child] = true
				if v.elements[child] == nil {
					t.Errorf("%s allows the unknown child %s", name, child)
				}
			}
			for child := range strings.FieldsSeq(e.once + " " + strings.ReplaceAll(e.needs, "|", " ")) {
				if !e.allowed[child] {
					t.Errorf("%s counts %s, but does not allow it", name, child)
				}
			}
			for attr := range strings.FieldsSeq(e.required) {
				if _, known := e.attributes[attr]; !known {
					t.Errorf("%s requires %s, but does not allow it", name, attr)
				}
			}
		}
		if len(placed) != len(v.elements) {
			t.Errorf("%s has %d elements, of which %d have a place", v.name, len(v.elements), len(placed))
		}
	}
}

func TestPathData(t *testing.T) {
	for _, path := range []string{"", "none", "M0 0", "m.5.5-1e2+1zz", "M0,0 L1,1,2,2 h3", "M0 0a1 1 0 011 1", "M1. 2."} {
		if fault := pathData(path); fault != nil {
			t.Errorf("%q: %s", path, fault.Message)
		}
	}
	for _, path := range []string{"L0 0", "M0", "M,0 0", "M0 0,", "M0 0,L1 1", "M0 0z1", "M0 0a1 1 0 2 0 1 1", "M1e 1", "M0 0x", "MNaN 0"} {
		if pathData(path) == nil {
			t.Errorf("%q is taken as valid", path)
		}
	}
}

func TestPathsNeedEveryArgument(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		path, command := "M0 0", "lLcCsSqQtTaA"[random.IntN(12)]
		path += string(command)
		last := 0
		for i := range pathArguments[command|0x20] {
			last = len(path)
			if i > 0 {
				path += []string{" ", ",", " ,\n"}[random.IntN(3)]
			}
			if command|0x20 == 'a' && (i == 3 || i == 4) {
				path += strconv.Itoa(random.IntN(2))
			} else {
				path += strconv.FormatFloat(random.NormFloat64(), "ef"[random.IntN(2)], random.IntN(4), 64)
			}
		}
		if pathData(path) != nil || pathData(path[:last]) == nil {
			t.Fatalf("%q should be valid, and not without its last number", path)
		}
	}
}

func FuzzGeometry(f *testing.F) {
	f.Add("1,2 .5e1-3")
	f.Add("0 0a1 1 0 011 1z")
	f.Fuzz(func(t *testing.T, text string) {
		fault := pathData("M" + text)
		if n := count(text); n > 0 && (n%2 == 0) != (fault == nil) {
			t.Errorf("%q has %d numbers, and as a path gets %v", text, n, fault)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	icon := `<svg viewBox="0 0 24 24" class="icon"><path fill-rule="evenodd" d="M12 2a10 10 0 1 0 .001 20.001A10 10 0 0 0 12 2zm-1.5 14.5l-4-4 1.41-1.41z"/></svg>`
	_, doc := checktest.Findings(b, Checkers, check.Options{}, check.Example{Body: strings.Repeat(icon, 1000)})
	selection, _ := check.Select(Checkers, check.Options{})
	b.SetBytes(int64(len(doc.Source)))
	for b.Loop() {
		_, _ = selection.Run(nil, check.Served, doc, &check.Response{})
	}
}
