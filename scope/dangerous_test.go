package scope

import (
	"strings"
	"testing"
)

func TestDangerousLinks(t *testing.T) {
	for want, links := range map[bool][]string{
		true: {
			"/logout", "/LOG-OUT/", "/users/sign_out", "/logout.html", "/Account/LogOff", "/api/logout", "/blog/logout", "/%6Cogout",
			"/logout;jsessionid=1", "/wp-login.php?action=logout&n=1", "/?route=account/logout", "/?logout", "/w/index.php?title=Special:UserLogout",
			"/posts/5/delete", "/docs/delete/12", "/deleteUser.php", "/delete-account", "/item_delete.php?id=3", "/edit.html?action=delete",
			"/delete.html?id=3", "/cart/remove/5", "/list?delete=5", "/unsubscribe/f00d", "/abmelden",
			"/session/end Log out", "/bye.html Sign Out", "/exit Logout (alice)", "/exit Sign out of Acme", "/u?t=1 Unsubscribe", "/x?id=4 Delete this post",
		},
		false: {
			"/sql-delete.html DELETE", "/lang_delete.html DELETE", "/api/Delete.html Delete", "/sql-delete DELETE", "/docs/delete/ Delete",
			"/blog/designing-logout-buttons.html Designing logout buttons", "/blog/logout-buttons Logout buttons", "/help/delete-account Delete account",
			"/docs/auth/logout Log out", "/LoginContext.html logout()", "/imaplib.html logout", "/how-to-delete-your-account", "/catalog-outlet",
			"/search?q=delete", "/a.html?highlight=logout", "/img/logout.png", "/icons/delete.svg?v=2", "/removed", "/design/outline", "/here#menu Log out",
		},
	} {
		for _, link := range links {
			ref, text, _ := strings.Cut(link, " ")
			if got := dangerOf(address(t, ref).WithoutFragment(), address(t, "/here"), text); (got != "") != want {
				t.Errorf("%s: dangerous is %v (%s)", link, !want, got)
			}
		}
	}
}
