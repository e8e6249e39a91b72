idf_component_register(SRCS "src/elicit.c" INCLUDE_DIRS "include")
