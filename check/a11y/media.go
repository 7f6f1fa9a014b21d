package a11y

import (
	"slices"
	"strconv"
	"strings"

	"webvet/check"
	"webvet/check/aria"
	"webvet/page"
	"webvet/page/tag"
)

var mediaRules = []*check.Rule{placeholderAlt, autoplayAudio, videoCaptions, movingText}

var placeholderAlt = &check.Rule{
	ID: "a11y/placeholder-alt", Severity: check.Warning,
	Title: "File name or placeholder as alt text",
	Why:   `A file name, or a word such as "image", tells nothing of what the image shows.`,
	Fix:   `Describe the image, or give it alt="" if it is decoration.`,
	Spec:  "https://www.w3.org/WAI/WCAG22/Techniques/failures/F30", WCAG: []string{"1.1.1"}, Level: check.LevelA,
	Bad:  body(`<img src="DSC_0412.jpg" alt="DSC_0412.jpg">`),
	Good: body(`<img src="DSC_0412.jpg" alt="The ferry at dawn">`),
}

var autoplayAudio = &check.Rule{
	ID: "a11y/autoplay-audio", Severity: check.Warning,
	Title: "Sound that plays by itself",
	Why:   "Sound drowns out a screen reader. If it lasts more than 3 seconds, there must be a way to stop it.",
	Fix:   "Remove autoplay, or add muted or controls.",
	Spec:  actRules + "80f0bf/", ACT: []string{"80f0bf", "4c31df"}, WCAG: []string{"1.4.2"}, Level: check.LevelA,
	Bad:  body(`<audio src="gulls.mp3" autoplay></audio>`),
	Good: body(`<audio src="gulls.mp3" controls></audio>`),
}

var videoCaptions = &check.Rule{
	ID: "a11y/video-captions", Severity: check.Warning,
	Title: "Video without a caption track",
	Why:   "People who cannot hear a video need captions, unless it is silent or they are part of the picture.",
	Fix:   `Add a track element with kind="captions".`,
	Spec:  understanding + "captions-prerecorded", WCAG: []string{"1.2.2"}, Level: check.LevelA,
	Bad:  body(`<video src="tour.mp4" controls></video>`),
	Good: body(`<video src="tour.mp4" controls><track kind="captions" src="tour.vtt" srclang="en"></video>`),
}

var movingText = &check.Rule{
	ID: "a11y/marquee", Severity: check.Warning,
	Title: "Text that keeps moving",
	Why:   "Moving text is hard to read and distracts from the rest. There must be a way to pause it.",
	Fix:   "Let the text stand still.",
	Spec:  understanding + "pause-stop-hide", WCAG: []string{"2.2.2"}, Level: check.LevelA,
	Bad:  body(`<marquee>No ferries today</marquee>`),
	Good: body(`<p>No ferries today</p>`),
}

var placeholders = []string{"alt", "alt text", "blank", "graphic", "image", "img", "null", "photo", "picture", "placeholder", "spacer", "undefined", "untitled"}

func (t *tree) checkImage(img *page.Node, role aria.Role) {
	alt := img.Attr("alt")
	if alt == nil || role != "img" || len(alt.Value) > 200 || img.Has("aria-label") || img.Has("aria-labelledby") {
		return
	}
	text := strings.ToLower(strings.TrimSpace(alt.Value))
	if slices.Contains(placeholders, text) || !strings.Contains(text, " ") && slices.Contains(mediaExtensions, extension(text)) {
		t.report(fault{rule: placeholderAlt, node: img, attr: alt,
			message: check.Quote(alt.Value) + " does not say what the image shows. " + placeholderAlt.Fix})
	}
}

// checkMedia judges hidden players too, since they are heard.
func (t *tree) checkMedia(n *page.Node) {
	if n.Has("muted") {
		return
	}
	src, captioned := n.Value("src"), false
	for child := range children(n) {
		switch child.Tag {
		case tag.Source:
			src = child.Value("src")
		case tag.Track:
			kind := strings.ToLower(child.Value("kind"))
			captioned = captioned || kind == "captions" || kind == "subtitles" || kind == ""
		}
	}
	if src == "" {
		return
	}
	if n.Has("autoplay") && !n.Has("controls") && (n.Has("loop") || !briefClip(src)) {
		t.report(fault{rule: autoplayAudio, node: n,
			message: describe(n) + " plays by itself and has no controls. Unless it is silent or ends within 3 seconds, remove autoplay, or add muted or controls."})
	}
	if n.Tag == tag.Video && !captioned && t.state(n)&hidden == 0 {
		t.report(fault{rule: videoCaptions, node: n,
			message: "The video has no caption track. Add one, unless it is silent or shows its own captions."})
	}
}

// briefClip reports whether a media fragment, as in "#t=8,10", ends playback within three seconds.
func briefClip(src string) bool {
	_, times, _ := strings.Cut(src, "#t=")
	from, to, _ := strings.Cut(strings.TrimPrefix(times, "npt:"), ",")
	start, _ := strconv.ParseFloat(from, 64)
	end, err := strconv.ParseFloat(to, 64)
	return err == nil && end-start <= 3
}

func (t *tree) reportMarquee(n *page.Node) {
	t.report(fault{rule: movingText, node: n, twin: twinObsolete,
		message: "<marquee> keeps its text moving. Let the text stand still, or offer a way to pause it."})
}
