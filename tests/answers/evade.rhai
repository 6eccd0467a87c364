if countdown == 0 { stand("is not afraid") }
step(sign(here.x - last_known.x), sign(here.y - last_known.y), "runs straight away")
