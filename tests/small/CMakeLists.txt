# Every build has `outcomes`, so that compare.py can hold one with ELICIT_SMALL to one without.
add_executable(outcomes outcomes.c)
target_link_libraries(outcomes PRIVATE unit_support)
elicit_strict(outcomes)

if(ELICIT_SMALL)
  add_executable(test_small test_small.c)
  target_link_libraries(test_small PRIVATE unit_support)
  elicit_strict(test_small)
  add_test(NAME test_small COMMAND test_small)
endif()
