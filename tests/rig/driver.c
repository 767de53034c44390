/* A stand-in for libcuda.so.1 and libnvidia-ml.so.1: two Tesla T4s that can be counted, and compute nothing.
 *
 * As with a real driver, a container that was given device files (/dev/GPU-*) has only those GPUs, and
 * CUDA, unlike NVML, also obeys CUDA_VISIBLE_DEVICES.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TOTAL 2
#define NOT_SUPPORTED 3
#define NO_DEVICE 100

static const char *UUIDS[TOTAL] = {
    "GPU-00000000-0000-0000-0000-00000000000a",
    "GPU-00000000-0000-0000-0000-00000000000b",
};

static int present(const char **found) {
    int count = 0;
    char path[64];
    for (int at = 0; at < TOTAL; at++) {
        snprintf(path, sizeof path, "/dev/%s", UUIDS[at]);
        if (!access(path, F_OK)) found[count++] = UUIDS[at];
    }
    if (count) return count;
    memcpy(found, UUIDS, sizeof UUIDS);
    return TOTAL;
}

static int visible(const char **found) {
    const char *here[TOTAL], *wanted = getenv("CUDA_VISIBLE_DEVICES");
    int count = 0, total = present(here);
    char padded[256], number[16];
    snprintf(padded, sizeof padded, ",%s,", wanted ? wanted : "");
    for (int at = 0; at < total; at++) {
        snprintf(number, sizeof number, ",%d,", at);
        if (!wanted || strstr(padded, here[at]) || strstr(padded, number)) found[count++] = here[at];
    }
    return count;
}

int cuInit(unsigned flags) { const char *found[TOTAL]; return visible(found) ? 0 : NO_DEVICE; }
int cuDeviceGetCount(int *count) { const char *found[TOTAL]; *count = visible(found); return 0; }

/* Not CUDA's: how a test asks which GPU arrived. */
const char *stubVisibleUuid(int at) { const char *found[TOTAL]; return at < visible(found) ? found[at] : NULL; }

int nvmlInit(void) { return 0; }
int nvmlInit_v2(void) { return 0; }
int nvmlInitWithFlags(unsigned flags) { return 0; }
int nvmlShutdown(void) { return 0; }
int nvmlSystemGetDriverVersion(char *text, unsigned size) { snprintf(text, size, "580.65.06"); return 0; }
int nvmlDeviceGetCount_v2(unsigned *count) { const char *found[TOTAL]; *count = present(found); return 0; }
int nvmlDeviceGetHandleByIndex_v2(unsigned at, const char **handle) {
    const char *found[TOTAL];
    present(found);
    *handle = found[at];
    return 0;
}
int nvmlDeviceGetUUID(const char *handle, char *text, unsigned size) { snprintf(text, size, "%s", handle); return 0; }
int nvmlDeviceGetName(const char *handle, char *text, unsigned size) { snprintf(text, size, "Tesla T4"); return 0; }
int nvmlDeviceGetCudaComputeCapability(const char *handle, int *major, int *minor) { *major = 7; *minor = 5; return 0; }
int nvmlDeviceGetMemoryInfo(const char *handle, void *memory) { return NOT_SUPPORTED; }
int nvmlDeviceGetMigMode(const char *handle, unsigned *now, unsigned *later) { return NOT_SUPPORTED; }
