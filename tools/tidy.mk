# "make tidy" runs clang-tidy on every C file that has changed since it last passed.

TIDY_FOLDERS = $(LIBRARIES:%=libs/%) programs dlls/d3dcompiler examples tests tests/runner/vulkan tools
TIDY_STAMPS = $(patsubst %.c,obj/tidy/%.ok,$(foreach folder,$(TIDY_FOLDERS),$(call sources,$(folder),c)))
TIDY_WINDOWS_FOLDERS = dlls examples tests/runner

# Generated headers are not ours to judge. A folder that is named as a system one stays so.
TIDY_FLAGS = $(COMMON_FLAGS) -isystem generated/libs -DDECANT_CHECKED -DDECANT_SPIRV
TIDY_CC = $(CC_native)

obj/tidy/programs/%.ok obj/tidy/tools/%.ok: TIDY_FLAGS += -D_XOPEN_SOURCE=700
obj/tidy/dlls/d3dcompiler/tests/%.ok: TIDY_FLAGS += $(DLL_TEST_FLAGS)
$(foreach folder,$(TIDY_WINDOWS_FOLDERS),obj/tidy/$(folder)/%.ok): TIDY_CC = $(CC_x86_64)

.PHONY: tidy
tidy: $(TIDY_STAMPS)

$(TIDY_STAMPS): obj/tidy/%.ok: $(srcdir)/%.c $(srcdir)/.clang-tidy \
		| $(patsubst %.y,generated/%.h,$(foreach library,$(LIBRARIES),$(call sources,libs/$(library),y)))
	@mkdir -p $(@D)
	$(TIDY_CC) $(TIDY_FLAGS) -MM -MP -MT $@ -MF obj/tidy/$*.d $<
	clang-tidy --quiet $< -- --target=$$($(TIDY_CC) -dumpmachine) -fno-caret-diagnostics $(TIDY_FLAGS) -Wno-error
	@touch $@
