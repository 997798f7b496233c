TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
WEB_TOOLS := web/node_modules/.package-lock.json
CONTRACT_TOOLS := tests/clients/node_modules/.package-lock.json
WASM_TOOLS := wasm/node_modules/.package-lock.json
PYTHON_TOOLS := $(TARGET)/venv/installed
WEB_FILES := web/assets web/tests web/*.html web/*.js tests/clients/*.[jt]s tests/support/*.mjs
WEB_FILES += wasm/build/*.js wasm/package/*.[jt]s wasm/site wasm/tests
PYTHON_FILES := --config tests/clients/ruff.toml tests
PRETTIER := prettier --print-width 120
BENCHES := boards solver skill variety swap2 coach puzzles opponents requests http rooms
GENERATED := wasm/package/generated
AGAINST := HEAD
RIVAL := $(TARGET)/rival

export PATH := $(CURDIR)/web/node_modules/.bin:$(CURDIR)/tests/clients/node_modules/.bin:$(TARGET)/venv/bin:$(PATH)
export REDOCLY_TELEMETRY := off
export REDOCLY_SUPPRESS_UPDATE_NOTICE := true

.PHONY: help run build test test-slow test-redis test-deploy test-manual test-browser test-contract test-all
.PHONY: npm site module test-wasm bench-wasm
.PHONY: lint format openapi bench soak fuzz tune spare-puzzles match

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' Makefile

run: ## Serve on http://127.0.0.1:8080
	cargo run --profile quick --locked

# With the tests, because their dependencies switch on features and would cause a second build.
build: ## Build the debug binary and the tests
	cargo build --locked --bins --tests

test: ## Test the engine, the API and rooms on SQLite (needs only Rust and a C compiler)
	cargo test --locked

test-slow: ## Check the longest puzzle of each small game, and prove every spare puzzle again
	cargo test --locked --lib -- --ignored

test-redis: ## Test rooms on Redis (needs redis-server and openssl)
	cargo test --locked --test api -- --ignored redis

test-deploy: ## Kill and restart replicas behind deploy/nginx.conf (needs nginx and redis-server)
	cargo test --locked --test api -- --ignored deploy::

test-manual: ## Run the manual's examples (needs curl, jq and sqlite3)
	cargo test --locked --test api -- --ignored manual

test-browser: build $(WEB_TOOLS) ## Test the page and Swagger UI (needs Node, nginx, redis-server, chromium, firefox-esr, webkit2gtk-driver and xvfb)
	node --test --test-reporter spec --test-concurrency 3 web/tests/*.test.js

test-contract: build $(CONTRACT_TOOLS) $(PYTHON_TOOLS) ## Hold the API to its OpenAPI document (needs Node, Python and Java)
	node --test --test-reporter spec --test-concurrency 2 tests/clients/*.test.js

# The types of this code need what the build generates, so they are checked here.
test-wasm: build npm site $(WEB_TOOLS) ## Test the npm package and the static site (needs what those need, and chromium)
	tsc --project wasm
	tsc --project wasm/site
	tsc --project wasm/site/tsconfig.worker.json
	node --test --test-reporter spec --test-concurrency 2 wasm/tests/*.test.js

test-all: test test-slow test-redis test-deploy test-manual test-browser test-contract test-wasm ## Run every test above

lint: $(WEB_TOOLS) $(PYTHON_TOOLS) ## Check formatting, lints and types (needs Node and Python)
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
	$(PRETTIER) --check $(WEB_FILES)
	eslint --config web/eslint.config.js --max-warnings 0
	tsc --project web
	ruff check $(PYTHON_FILES)
	ruff format --check $(PYTHON_FILES)

format: $(WEB_TOOLS) $(PYTHON_TOOLS) ## Format all code
	cargo fmt --all
	$(PRETTIER) --write $(WEB_FILES)
	ruff format $(PYTHON_FILES)

npm: module ## Pack the npm package into dist/ (needs Node and Rust's WebAssembly target)
	mkdir -p dist && rm -f dist/*.tgz
	npm pack --silent --pack-destination dist ./wasm/package

site: module ## Write the page that needs no server into dist/site/ (needs the same)
	node wasm/build/site.js

# Safari 16.4 has the vector instructions. The stack is that of a thread of the server.
# WASM_RUST may name the folder of another Rust, if the usual one lacks the target.
module: export PATH := $(if $(WASM_RUST),$(WASM_RUST)/bin:)$(PATH)
module:
	@wasm/build/needs.sh
	@$(MAKE) --silent $(WASM_TOOLS)
	RUSTFLAGS="-C target-feature=+simd128 -C link-arg=-zstack-size=2097152" \
		cargo build --locked --package tictactoe-wasm --profile wasm --target wasm32-unknown-unknown
	rm -rf $(GENERATED)
	cargo run --locked --package bindgen-for-npm --example bindgen -- \
		$(TARGET)/wasm32-unknown-unknown/wasm/tictactoe_wasm.wasm $(GENERATED)
	node wasm/build/describe.js

openapi: build ## Write openapi/openapi.json from the code
	$(TARGET)/debug/tictactoe openapi > openapi/openapi.json

bench: ## Guard the figures that have been reached, and print the goals (needs Linux, wrk and redis-server; see docs/performance.md)
	cargo bench --locked --quiet --no-fail-fast $(BENCHES:%=--bench %)

bench-wasm: npm $(WEB_TOOLS) ## Guard the size and the speed of the npm package (needs what that needs, and chromium)
	cargo build --locked --release
	node wasm/tests/bench.js $(TARGET)/release/tictactoe

soak: ## Run good and bad clients for two minutes, under a memory cap (needs Linux)
	cargo bench --locked --quiet --bench soak

fuzz: ## Fuzz the readers of ids, boards, game files and requests for two minutes each (needs cargo-fuzz and a C++ compiler)
	for reader in id board record request; do \
		CARGO_PROFILE_RELEASE_LTO=off cargo fuzz run --fuzz-dir tests/.fuzz --sanitizer none $$reader -- \
			-max_total_time=120 -max_len=1024 -len_control=0 -timeout=10 -dict=tests/.fuzz/words.dict || exit; \
	done

tune: ## Make the searches' weights again by self-play (needs the git history, and hours)
	trainer/tune.sh

spare-puzzles: ## Find the spare puzzles again (needs five minutes)
	cargo run --locked --release --package trainer --example spare_puzzles > $(TARGET)/spares.txt
	mv $(TARGET)/spares.txt engine/src/coach/puzzle/spares/spares.txt

match: ## Play the working tree against the commit AGAINST (WITH=--help lists the options)
	rm -rf $(RIVAL)/source && mkdir -p $(RIVAL)/source && git archive $(AGAINST) | tar -xm -C $(RIVAL)/source
	cp engine/examples/player.rs $(RIVAL)/source/engine/examples/
	cd $(RIVAL)/source && cargo build --release --package tictactoe-engine --example player --target-dir $(RIVAL)
	cargo build --locked --release --package tictactoe-engine --example player
	cargo run --locked --release --package trainer --example match -- $(TARGET)/release/examples/player $(RIVAL)/release/examples/player $(WITH)

%/node_modules/.package-lock.json: %/package-lock.json
	npm ci --prefix $*

$(PYTHON_TOOLS): tests/clients/requirements.txt
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	touch $@
