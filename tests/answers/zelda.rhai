if sees_you { notes.charging = true; }
if here == last_known || countdown == 0 { notes.charging = false; }
if notes.charging == true { go(last_known, "charges") }
pass("is not charging")
