package scope

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"webvet/scope/weburl"
)

// root is a local folder that is served as a site, or as part of one.
type root struct {
	path   string
	folder weburl.URL
	mapped bool
	// guessed marks a root that the user did not name, which may lie too deep.
	guessed bool
	// public is the folder's address on the web, if --map gives it one.
	public weburl.URL
}

// folderURL takes a relative path from the current folder.
func folderURL(path string) weburl.URL {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	const separator = string(filepath.Separator)
	return weburl.FromPath(strings.TrimSuffix(path, separator) + separator)
}

// AddRoot makes a local folder the root of a site.
func (s *Scope) AddRoot(folder string) { s.addRoot(&root{folder: folderURL(folder)}) }

// AddGuessedRoot is AddRoot for a folder that "../x" may leave, if that finds a file.
func (s *Scope) AddGuessedRoot(folder string) {
	s.addRoot(&root{folder: folderURL(folder), guessed: true})
}

func (s *Scope) addRoot(r *root) {
	r.path = filepath.Clean(r.folder.FilePath())
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.roots.values[r.folder.String()] == nil {
		s.roots.add(r.folder.String(), r)
	}
}

// Roots lists the absolute paths of the roots and mapped folders.
func (s *Scope) Roots() []string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	var paths []string
	for _, r := range s.roots.values {
		paths = append(paths, r.path)
	}
	slices.Sort(paths)
	return paths
}

// rootOf returns the innermost mapped folder that holds u, or else the outermost root, or nil.
// The caller holds the lock.
func (s *Scope) rootOf(u weburl.URL) (found *root) {
	s.roots.around(u.String(), func(_ string, r *root) {
		if found == nil || r.mapped {
			found = r
		}
	})
	return found
}

func (s *Scope) findRoot(u weburl.URL) *root {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.rootOf(u)
}

// HigherRoot returns a folder shortly above a missing file's root in which its link would find a file, or "".
// It does not look outside a mapped folder.
func (s *Scope) HigherRoot(missing weburl.URL) string {
	const farthest = 3
	home := s.findRoot(missing)
	if home == nil || home.mapped {
		return ""
	}
	below, above := strings.TrimPrefix(missing.FilePath(), home.path), home.path
	for range farthest {
		above = filepath.Dir(above)
		if info, err := os.Stat(filepath.Join(above, below)); err == nil && !info.IsDir() {
			return above
		}
	}
	return ""
}

// ErrLocalFile is the error for a link to a file: URL that no visitor's browser would open.
var ErrLocalFile = errors.New("a web page cannot link to a local file outside its site")

// Resolve reads a reference on the page at base. A file in a root is taken as it will be served,
// so its links stay in that root. Only a mapping leads from the network to a file.
func (s *Scope) Resolve(base weburl.URL, ref, encoding string) (weburl.URL, error) {
	if !base.IsFile() {
		return unlessFile(base.Resolve(ref, encoding))
	}
	home := s.findRoot(base)
	if home == nil {
		return base.Resolve(ref, encoding)
	}
	if home.public.Path() > "/" {
		return home.resolveInPublic(base, ref, encoding)
	}
	if above, ok := home.climb(base, ref); ok {
		return above, nil
	}
	u, err := base.ResolveWithin(home.folder, ref, encoding)
	if u.IsFile() && !strings.HasPrefix(u.String(), home.folder.String()) && s.findRoot(u) == nil {
		return weburl.URL{}, ErrLocalFile
	}
	return u, err
}

// climb returns the file above a guessed root that a reference names, if there is one.
func (r *root) climb(base weburl.URL, ref string) (above weburl.URL, ok bool) {
	if !r.guessed || !strings.HasPrefix(ref, "..") && !strings.HasPrefix(ref, "./..") {
		return above, false
	}
	above, err := base.Resolve(ref, "")
	if err != nil || strings.HasPrefix(above.String(), r.folder.String()) {
		return above, false
	}
	_, err = os.Stat(above.FilePath())
	return above, err == nil
}

// ResolveLocation reads a Location header. As in browsers, bytes that are not UTF-8 keep their values.
func (s *Scope) ResolveLocation(base weburl.URL, location string) (weburl.URL, error) {
	if !utf8.ValidString(location) {
		address, fragment, _ := strings.Cut(location, "#")
		location = strings.TrimSuffix(weburl.Escape(address, "")+"#"+fragment, "#")
	}
	return s.Resolve(base, location, "")
}

// resolveInPublic serves a folder that is only part of its site, where "/x" may lead out of it.
func (r *root) resolveInPublic(base weburl.URL, ref, encoding string) (weburl.URL, error) {
	served, err := weburl.Parse(r.public.String() + base.String()[len(r.folder.String()):])
	if err != nil {
		return served, err
	}
	u, err := unlessFile(served.Resolve(ref, encoding))
	if inside, ok := strings.CutPrefix(u.String(), r.public.String()); ok {
		return within(r.folder, inside)
	}
	return u, err
}

func unlessFile(u weburl.URL, err error) (weburl.URL, error) {
	if u.IsFile() {
		return weburl.URL{}, ErrLocalFile
	}
	return u, err
}

// within joins a folder and a relative path, which cannot climb out of it.
func within(folder weburl.URL, path string) (weburl.URL, error) {
	return folder.ResolveWithin(folder, "./"+path, "")
}
