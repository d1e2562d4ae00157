# The shader test runner, for each Windows flavour and for Vulkan.

VULKAN_SOURCES = $(call sources,tests/runner/vulkan,c)
RUNNER_SOURCES = $(filter-out $(VULKAN_SOURCES),$(call sources,tests/runner,c))
PORTABLE_RUNNER_SOURCES = $(filter-out %/compiler.c %/host.c tests/runner/d3d11_%,$(RUNNER_SOURCES))

obj/native/tests/runner/%.o obj/tidy/tests/runner/vulkan/%.ok: COMMON_FLAGS += -D_XOPEN_SOURCE=700
obj/tidy/tests/runner/vulkan/%.ok: TIDY_CC = $(CC_native)

tests/vulkan_runner: $(patsubst %.c,obj/native/%.o,$(PORTABLE_RUNNER_SOURCES) $(VULKAN_SOURCES)) lib/libdecant.so
	@mkdir -p $(@D)
	$(CC_native) $(FLAGS_native) $(LDFLAGS) -Wl,-rpath,'$$ORIGIN/../lib' -o $@ $^ -lvulkan

define runner_rules
$1-windows/shader_runner.exe: $(RUNNER_SOURCES:%.c=obj/$1/%.o)
	@mkdir -p $$(@D)
	$$(CC_$1) $$(FLAGS_$1) -static -o $$@ $$^ -ld3d11
endef

$(foreach flavour,$(WINDOWS_FLAVOURS),$(eval $(call runner_rules,$(flavour))))

.PHONY: shader-runner
shader-runner: $(WINDOWS_FLAVOURS:%=%-windows/shader_runner.exe)
