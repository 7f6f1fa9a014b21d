package microsyntax

// EventHandlers names the handler attributes of HTML, then those that other standards add to every element.
const EventHandlers = `onabort onauxclick onbeforeinput onbeforematch onbeforetoggle onblur oncancel oncanplay
	oncanplaythrough onchange onclick onclose oncommand oncontextlost oncontextmenu oncontextrestored oncopy
	oncuechange oncut ondblclick ondrag ondragend ondragenter ondragleave ondragover ondragstart ondrop
	ondurationchange onemptied onended onerror onfocus onformdata oninput oninvalid onkeydown onkeypress onkeyup
	onload onloadeddata onloadedmetadata onloadstart onmousedown onmouseenter onmouseleave onmousemove onmouseout
	onmouseover onmouseup onpaste onpause onplay onplaying onprogress onratechange onreset onresize onscroll
	onscrollend onsecuritypolicyviolation onseeked onseeking onselect onslotchange onstalled onsubmit onsuspend
	ontimeupdate ontoggle onvolumechange onwaiting onwheel

	onpointerover onpointerenter onpointerdown onpointermove onpointerrawupdate onpointerup onpointercancel
	onpointerout onpointerleave ongotpointercapture onlostpointercapture ontouchstart ontouchend ontouchmove
	ontouchcancel onanimationstart onanimationiteration onanimationend onanimationcancel ontransitionrun
	ontransitionstart ontransitionend ontransitioncancel onselectstart onselectionchange onfullscreenchange
	onfullscreenerror`

// WindowEventHandlers names those that <body> and <svg> set on the window.
const WindowEventHandlers = `onafterprint onbeforeprint onbeforeunload onhashchange onlanguagechange onmessage
	onmessageerror onoffline ononline onpagehide onpagereveal onpageshow onpageswap onpopstate
	onrejectionhandled onstorage onunhandledrejection onunload`
