// Shows that a group really gets COUNT words of local memory: the result is their sum.
kernel void probe_local_memory(global uint *result) {
  volatile local uint words[COUNT];
  for (uint i = 0; i < COUNT; ++i) words[i] = 1;
  uint sum = 0;
  for (uint i = 0; i < COUNT; ++i) sum += words[i];
  *result = sum;
}
