#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/fail.hpp"
#include "rewired/resumable.hpp"

namespace rewired {

FolderLock::FolderLock(const std::filesystem::path& folder) : file_(folder / ".rewired-lock") {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!error) descriptor_ = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
        refuse("Cannot write to {}: {}. Choose another folder with --out.", folder.string(),
               error ? error.message() : std::generic_category().message(errno));
    }
    // Some cluster file systems have no locks at all, which is no reason to refuse. A file without links was
    // removed by a run that finished between our opening and locking it.
    struct stat status{};
    const bool held = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (held || (fstat(descriptor_, &status) == 0 && status.st_nlink == 0)) {
        close(descriptor_);
        refuse("Another run is writing to {}. Wait for it, or choose another folder with --out.", folder.string());
    }
}

FolderLock::~FolderLock() {
    unlink(file_.c_str());
    close(descriptor_);
}

}  // namespace rewired
