// A back end for a function of one float, such as erff. Built as CUDA, it runs on the GPU.
//   cc -O2 -DFUNCTION=erff backend.c -o backend -lm
//   nvcc -O2 -DFUNCTION=erff -x cu backend.c -o backend
//   ulpgate check math.erf --type f32 --backend ./backend
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __CUDACC__
__global__ void kernel(float *values) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = FUNCTION(values[i]);
}

// Gives null, or what went wrong.
static const char *compute(const float *in, float *out, size_t n) {
  static float *device;
  if (!device) cudaMalloc(&device, sizeof(float) << 18);
  cudaMemcpy(device, in, n * sizeof(float), cudaMemcpyHostToDevice);
  kernel<<<n / 256, 256>>>(device);
  cudaMemcpy(out, device, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaError_t status = cudaGetLastError();
  return status == cudaSuccess ? NULL : cudaGetErrorString(status);
}
#define READY "ready"
#else
static const char *compute(const float *in, float *out, size_t n) {
  for (size_t i = 0; i < n; i++) out[i] = FUNCTION(in[i]);
  return NULL;
}
#define READY "ready parallel"
#endif

static int fail(const char *why) {
  printf("error %s\n", why);
  return 1;
}

int main(void) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  char path[4096];
  if (scanf("ulpgate 1 f32 f32 %4095[^\n]", path) != 1) return fail("it only maps f32 to f32");
  int file = open(path, O_RDWR);
  size_t size = lseek(file, 0, SEEK_END);
  char *memory = (char *)mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) return fail("it cannot map the memory");
  puts(READY);

  size_t n, in, out;
  while (scanf(" run %zu %zu %zu", &n, &in, &out) == 3) {
    const char *problem = compute((const float *)(memory + in), (float *)(memory + out), n);
    if (problem) return fail(problem);
    printf("done %zu\n", n);
  }
}
