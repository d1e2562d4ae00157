# The shader test runner, for each Windows flavour.

RUNNER_SOURCES = $(call sources,tests/runner,c)

define runner_rules
$1-windows/shader_runner.exe: $(RUNNER_SOURCES:%.c=obj/$1/%.o)
	@mkdir -p $$(@D)
	$$(CC_$1) $$(FLAGS_$1) -static -o $$@ $$^ -ld3d11
endef

$(foreach flavour,$(WINDOWS_FLAVOURS),$(eval $(call runner_rules,$(flavour))))

.PHONY: shader-runner
shader-runner: $(WINDOWS_FLAVOURS:%=%-windows/shader_runner.exe)
