# Properties under GoogleTest, with the code under test instrumented. Set PKG_CONFIG_PATH to
# PREFIX/lib/pkgconfig. With clang, ask for instrument_cflags_clang.
PACKAGE = lockstep-gtest
CXXFLAGS += -std=c++20 -O2 $(shell pkg-config --cflags $(PACKAGE))

tests: header_test.o header.o
	$(CXX) $(LDFLAGS) -o $@ $^ $(shell pkg-config --variable=instrument_libs $(PACKAGE)) \
	    $(shell pkg-config --libs $(PACKAGE))

header.o: CXXFLAGS += $(shell pkg-config --variable=instrument_cflags $(PACKAGE))
