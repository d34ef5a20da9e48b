/* Loaded into hotbout with LD_PRELOAD, this makes the kernel look like another.
 * KERNEL_LANDLOCK=N  it has no later Landlock than version N, or none if N is 0
 * KERNEL_NO_SECCOMP  it has no seccomp
 * KERNEL_SUPERVISED  its one seccomp listener is taken */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

typedef long Syscall(long, long, long, long, long, long, long);

static Syscall *from_libc;
static const char *landlock, *no_seccomp;

__attribute__((constructor)) static void read_settings(void) {
    from_libc = (Syscall *)dlsym(RTLD_NEXT, "syscall");
    landlock = getenv("KERNEL_LANDLOCK");
    no_seccomp = getenv("KERNEL_NO_SECCOMP");
    if (getenv("KERNEL_SUPERVISED")) {
        struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
        struct sock_fprog filter = {1, &allow};
        long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER;
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        if (from_libc(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, (long)&filter, 0, 0, 0) < 0)
            abort();
    }
}

long syscall(long call, long a, long b, long c, long d, long e, long f) {
    int is_landlock = call == SYS_landlock_create_ruleset && landlock;
    if ((is_landlock && atoi(landlock) == 0) || (call == SYS_seccomp && no_seccomp)) {
        errno = ENOSYS;
        return -1;
    }
    long result = from_libc(call, a, b, c, d, e, f);
    int asks_version = is_landlock && (int)c == 1;
    return asks_version && result > atoi(landlock) ? atoi(landlock) : result;
}
