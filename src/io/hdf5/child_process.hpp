#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rewired {

/// A copy of this process that answers questions, so that code which crashes or loops takes only the copy with it.
class ChildProcess {
public:
    /// Words without a zero byte.
    using Words = std::vector<std::string>;
    /// Runs in the copy, on one thread. It may write to the memory that both share. Nothing means failure.
    using Answerer = std::function<std::optional<Words>(const Words& question, char* shared)>;

    /// An answer may take this many seconds of processor time, which a slow disk or a busy machine does not use up.
    ChildProcess(const Answerer& answer, std::size_t shared_bytes, double seconds);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    std::optional<Words> ask(const Words& question);
    /// Whether the copy has crashed or run out of time.
    [[nodiscard]] bool is_lost() const { return is_lost_; }
    [[nodiscard]] const char* shared() const { return shared_.get(); }

private:
    struct Pipe {
        std::array<int, 2> ends{-1, -1};

        Pipe();
        Pipe(const Pipe&) = delete;
        Pipe& operator=(const Pipe&) = delete;
        ~Pipe();
    };

    [[noreturn]] void serve(const Answerer& answer, double seconds);

    std::shared_ptr<char> shared_;
    Pipe questions_, answers_;
    pid_t child_ = -1;
    bool is_lost_ = false;
};

}  // namespace rewired
