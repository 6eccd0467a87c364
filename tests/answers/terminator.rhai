step(sign(you.x - here.x), sign(you.y - here.y), "steps straight at you")
