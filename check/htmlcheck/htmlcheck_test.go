package htmlcheck

import (
	"testing"

	"webvet/check/checktest"
)

func TestExamples(t *testing.T) { checktest.Examples(t, Checkers) }
