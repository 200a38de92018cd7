#include "base/supervision.hpp"

#include <cblas.h>
#include <sys/mman.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <future>

#include "base/fail.hpp"
#include "base/machine.hpp"
#include "base/progress.hpp"
#include "rewired/error.hpp"
#include "rewired/monitor.hpp"

#ifdef __linux__
extern "C" [[gnu::weak]] void* blas_memory_alloc(int);
extern "C" [[gnu::weak]] void blas_memory_free(void*);
#endif

namespace rewired {
namespace {

/// BLAS on several threads would split its sums differently. Runs may overlap, so the last one restores the setting.
class SingleThreadedBlas {
public:
    SingleThreadedBlas() {
        const std::scoped_lock lock(lock_);
        if (users_++ == 0) found_ = openblas_get_num_threads();
        openblas_set_num_threads(1);
    }
    SingleThreadedBlas(const SingleThreadedBlas&) = delete;
    SingleThreadedBlas& operator=(const SingleThreadedBlas&) = delete;
    ~SingleThreadedBlas() {
        const std::scoped_lock lock(lock_);
        if (--users_ == 0) openblas_set_num_threads(found_);
    }

private:
    static inline std::mutex lock_;
    static inline int users_ = 0;
    static inline int found_ = 1;
};

/// A build of OpenBLAS without threads may have no locks either, and then two callers corrupt each other's products.
bool blas_is_thread_safe() {
    return openblas_get_parallel() != OPENBLAS_SEQUENTIAL;
}

/// OpenBLAS reserves a buffer for each thread that calls it, and tries for ever if it cannot. So under a cap they are
/// reserved first, for as many threads as leave room for the work. No other system than Linux enforces such a cap.
int threads_with_buffers(int threads) {
#ifdef __linux__
    constexpr std::size_t buffer = std::size_t{129} << 20;
    static std::mutex lock;
    static std::size_t reserved = 0;
    if (!address_space_is_capped() || blas_memory_alloc == nullptr) return threads;
    const auto has_room = [](std::size_t bytes) {
        void* place = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
        return place != MAP_FAILED && munmap(place, bytes) == 0;
    };
    const std::scoped_lock turn(lock);
    std::vector<void*> held;
    while (held.size() < threads && (held.size() < reserved || has_room(buffer * (1 + 3 * held.size()))))
        held.push_back(blas_memory_alloc(0));
    std::ranges::for_each(held, blas_memory_free);
    reserved = std::max(reserved, held.size());
    if (held.empty())
        refuse("the cap on address space (ulimit -v) leaves too little to start. Raise it by 256 MiB or more.");
    threads = static_cast<int>(held.size());
#endif
    return threads;
}

void work_in_arena(int threads, Supervision& supervision, const std::function<void()>& work) {
    static std::mutex one_run_at_a_time;
    std::unique_lock turn(one_run_at_a_time, std::defer_lock);
    int cores = threads > 0 ? std::min(threads, usable_cores()) : usable_cores();
    const Supervision::Scope scope(&supervision);
    if (!blas_is_thread_safe()) {
        turn.lock();
        if (std::exchange(cores, 1) > 1) {
            announce(
                "Using one thread, because this build of OpenBLAS is not safe on several. Install its threaded "
                "build (libopenblas-pthread-dev on Debian and Ubuntu) and build rewired again.");
        }
    }
    tbb::task_arena(threads_with_buffers(cores)).execute([&] {
        const Supervision::Scope arena_scope(&supervision);
        work();
    });
}

void relay(Supervision& supervision, const Monitor& monitor) {
    std::unique_lock lock(supervision.lock);
    const std::vector<std::string> notes = std::exchange(supervision.unsent_notes, {});
    const std::string step = supervision.step;
    const double done = supervision.done;
    lock.unlock();
    if (monitor.note) std::ranges::for_each(notes, monitor.note);
    if (monitor.progress && !step.empty()) monitor.progress(step, done);
}

}  // namespace

Supervision*& Supervision::current() {
    thread_local Supervision* supervision = nullptr;
    return supervision;
}

void supervise(int threads, const Monitor& monitor, const std::function<void()>& work) {
    if (Supervision::current() != nullptr) {
        work();
        return;
    }
    const SingleThreadedBlas blas;
    Supervision supervision;
    std::future<void> finished = std::async(std::launch::async, [&] { work_in_arena(threads, supervision, work); });
    try {
        while (finished.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            if (!supervision.cancelled && monitor.interrupted && monitor.interrupted()) supervision.cancelled = true;
            relay(supervision, monitor);
        }
        relay(supervision, monitor);
    } catch (...) {
        supervision.cancelled = true;
        throw;
    }
    finished.get();
    if (supervision.cancelled) throw Cancelled();
}

void check_cancelled() {
    const Supervision* supervision = Supervision::current();
    if (supervision != nullptr && supervision->cancelled.load(std::memory_order_relaxed)) throw Cancelled();
}

void announce(std::string sentence) {
    if (Supervision* supervision = Supervision::current()) {
        const std::scoped_lock lock(supervision->lock);
        supervision->unsent_notes.push_back(std::move(sentence));
    }
}

void show_progress(std::string step, double done) {
    if (Supervision* supervision = Supervision::current()) {
        const std::scoped_lock lock(supervision->lock);
        supervision->step = std::move(step);
        supervision->done = done;
    }
}

}  // namespace rewired
