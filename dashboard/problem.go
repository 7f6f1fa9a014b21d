package dashboard

import (
	"errors"
	"fmt"
	"net/http"
)

// refusal is an error that is the request's fault.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

type problemView struct {
	frame
	Message string
}

func showProblem(w http.ResponseWriter, r *request, err error) {
	status, title := http.StatusInternalServerError, "Something went wrong"
	if refused, ok := errors.AsType[*refusal](err); ok {
		status, title = refused.status, "That was not done"
	}
	if status == http.StatusNotFound {
		title = "Not found"
	}
	if renderAs(w, status, "problem", problemView{r.titled("", title), err.Error()}) != nil {
		http.Error(w, err.Error(), status)
	}
}

func (d *Dashboard) showNotFound(http.ResponseWriter, *request) error {
	return refuse(http.StatusNotFound, "The dashboard has no such page.")
}
