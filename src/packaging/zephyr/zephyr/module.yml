name: elicit
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
