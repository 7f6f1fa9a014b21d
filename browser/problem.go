package browser

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/chromedp/cdproto/runtime"

	"webvet/page"
)

// problem is a script problem that the browser may still take back.
type problem struct {
	page.ScriptProblem
	// exception is the browser's number for it; zero for a console error.
	exception int64
}

func exceptionProblem(details *runtime.ExceptionDetails) problem {
	p := problem{exception: details.ExceptionID}
	p.Uncaught, p.Message = true, exceptionMessage(details)
	if !p.locate(details.StackTrace) && details.URL != "" {
		p.URL, p.Line, p.Column = details.URL, int(details.LineNumber)+1, int(details.ColumnNumber)+1
	}
	return p
}

func exceptionMessage(details *runtime.ExceptionDetails) string {
	if details.Exception == nil {
		return strings.TrimPrefix(details.Text, "Uncaught ")
	}
	return describe(details.Exception)
}

func consoleProblem(call *runtime.EventConsoleAPICalled) problem {
	var p problem
	p.Message = consoleText(call.Args)
	if call.Type == runtime.ConsoleAPICalledTypeAssert {
		p.Message = "Assertion failed: " + p.Message
	}
	p.locate(call.StackTrace)
	return p
}

// locate takes the innermost call that is in a script with an address.
func (p *problem) locate(stack *runtime.StackTrace) bool {
	if stack == nil {
		return false
	}
	for _, frame := range stack.CallFrames {
		if frame.URL != "" {
			p.URL, p.Line, p.Column = frame.URL, int(frame.LineNumber)+1, int(frame.ColumnNumber)+1
			return true
		}
	}
	return false
}

// consoleText formats arguments as the Console Standard does.
func consoleText(args []*runtime.RemoteObject) string {
	if len(args) == 0 {
		return ""
	}
	var text strings.Builder
	format, rest := describe(args[0]), args[1:]
	for i := 0; i < len(format); i++ {
		if format[i] != '%' || i+1 == len(format) || len(rest) == 0 || !strings.ContainsRune("sdifoOc", rune(format[i+1])) {
			text.WriteByte(format[i])
			continue
		}
		if i++; format[i] != 'c' {
			text.WriteString(describe(rest[0]))
		}
		rest = rest[1:]
	}
	for _, arg := range rest {
		text.WriteString(" " + describe(arg))
	}
	return text.String()
}

// describe gives a script's value as text; an error comes without its stack.
func describe(value *runtime.RemoteObject) string {
	var text string
	switch {
	case value.Type == runtime.RemoteObjectTypeString && json.Unmarshal(value.Value, &text) == nil:
		return text
	case value.Subtype == runtime.RemoteObjectSubtypeError:
		text, _, _ = strings.Cut(value.Description, "\n    at ")
		return text
	case value.Preview != nil && value.Description == "Object":
		properties := make([]string, len(value.Preview.Properties))
		for i, property := range value.Preview.Properties {
			properties[i] = property.Name + ": " + property.Value
		}
		return "{" + strings.Join(properties, ", ") + "}"
	}
	return cmp.Or(value.Description, string(value.Value), string(value.Type))
}
