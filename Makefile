# For OpenBench: `make EXE=name` gives a chess engine, and `./name bench` its node count and speed.
EXE ?= plywood-chess

.PHONY: engine
engine:
	cargo build --locked --release --package plywood --bin plywood
	cp "$${CARGO_TARGET_DIR:-target}/release/plywood" "$(EXE)"
