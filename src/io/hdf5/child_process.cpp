#include "io/hdf5/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <system_error>
#include <utility>

#include "base/progress.hpp"

namespace rewired {
namespace {

using Words = ChildProcess::Words;

[[noreturn]] void fail_to_start() {
    throw std::system_error(errno, std::generic_category(), "cannot start the process that reads HDF5 files");
}

/// A message is its length, or -1 for a failure, and then each word with a zero byte after it.
void send_words(int pipe, const std::optional<Words>& words) {
    std::int64_t length = -1;
    std::string bytes(sizeof length, 0);
    if (words) {
        for (const std::string& word : *words) bytes.append(word, 0, word.find('\0')).push_back('\0');
        length = std::ssize(bytes) - std::int64_t{sizeof length};
    }
    std::memcpy(bytes.data(), &length, sizeof length);
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t count = write(pipe, rest.data(), rest.size());
        if (count < 0 && errno != EINTR) return;
        rest.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

/// False once the other end is closed.
bool receive_bytes(int pipe, void* place, std::size_t size) {
    for (std::size_t done = 0; done < size; check_cancelled()) {
        pollfd waiting{.fd = pipe, .events = POLLIN};
        if (poll(&waiting, 1, 100) <= 0) continue;
        const ssize_t count = read(pipe, static_cast<char*>(place) + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        done += std::max<ssize_t>(count, 0);
    }
    return true;
}

bool receive_words(int pipe, std::optional<Words>& words) {
    std::int64_t length = 0;
    words.reset();
    if (!receive_bytes(pipe, &length, sizeof length)) return false;
    if (length < 0) return true;
    std::string bytes(length, 0);
    if (!receive_bytes(pipe, bytes.data(), bytes.size())) return false;
    words.emplace();
    for (std::size_t at = 0; at < bytes.size(); at += words->back().size() + 1) words->emplace_back(&bytes[at]);
    return true;
}

}  // namespace

ChildProcess::Pipe::Pipe() {
    if (pipe(ends.data()) != 0) fail_to_start();
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
}

ChildProcess::Pipe::~Pipe() {
    for (const int end : ends) {
        if (end >= 0) close(end);
    }
}

ChildProcess::ChildProcess(const Answerer& answer, std::size_t shared_bytes, double seconds) {
    void* memory = mmap(nullptr, shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    shared_.reset(static_cast<char*>(memory), [shared_bytes](char* start) { munmap(start, shared_bytes); });
    child_ = fork();
    if (child_ < 0) fail_to_start();
    if (child_ == 0) serve(answer, seconds);
    // The reading end of the questions stays open here, so that asking a lost child raises no SIGPIPE.
    close(std::exchange(answers_.ends[1], -1));
}

ChildProcess::~ChildProcess() {
    kill(child_, SIGKILL);
    while (waitpid(child_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::optional<Words> ChildProcess::ask(const Words& question) {
    std::optional<Words> answer;
    if (!is_lost_) send_words(questions_.ends[1], question);
    is_lost_ = is_lost_ || !receive_words(answers_.ends[0], answer);
    return answer;
}

void ChildProcess::serve(const Answerer& answer, double seconds) {
    close(questions_.ends[1]);
    close(answers_.ends[0]);
    // A crash must be quiet: no handler of Python or R, no message from the C library and no core file.
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPROF}) std::signal(fault, SIG_DFL);
    std::signal(SIGINT, SIG_IGN);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    try {
        for (std::optional<Words> question; receive_words(questions_.ends[0], question) && question;) {
            const itimerval limit{.it_value = {.tv_sec = static_cast<time_t>(std::ceil(seconds))}};
            setitimer(ITIMER_PROF, &limit, nullptr);
            send_words(answers_.ends[1], answer(*question, shared_.get()));
        }
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

}  // namespace rewired
