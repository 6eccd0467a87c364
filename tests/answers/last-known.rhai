if countdown > 0 { go(last_known, "pursues") }
go(post, "goes back")
