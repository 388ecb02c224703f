# For OpenBench: `make EXE=name` gives a chess engine, and `./name bench` its node count and speed.
# `EVALFILE=path` builds that network in.
EXE ?= plywood-chess
BUILT = "$${CARGO_TARGET_DIR:-target}/release/plywood"
export EVALFILE

.PHONY: engine
engine:
	case "$$EVALFILE" in "" | /* | ?:*) net="$$EVALFILE" ;; *) net="$$PWD/$$EVALFILE" ;; esac; \
	PLYWOOD_EVALFILE="$$net" cargo build --locked --release --package plywood --bin plywood
	[ -z "$$EVALFILE" ] || $(BUILT) analyze chess --depth 1 --option "EvalFile=$$EVALFILE" >/dev/null
	cp $(BUILT) "$(EXE)"

# The slow checks of the wheel, the crates, the page, ARM and Windows. `PARTS="arm windows"` picks some.
.PHONY: cross
cross:
	bash .ci/cross $(PARTS)
