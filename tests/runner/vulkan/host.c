/* What the runner needs of Linux. */

#include <unistd.h>

#include "backend.h"

const struct backend *const backends[] = {&vulkan_backend, NULL};

void start_file(void)
{
    alarm(SECONDS_PER_FILE);
}
