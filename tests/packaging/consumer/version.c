#include <clAmdFft.h>

int main(void) {
  clAmdFftSetupData data;
  return clAmdFftInitSetupData(&data) == CLFFT_SUCCESS && data.minor == 12 ? 0 : 1;
}
