//go:build unix

package foldersync

import "golang.org/x/sys/unix"

// stampOf goes by the time of the file's last change of any kind, which no program can set.
func stampOf(path string) (stamp, error) {
	var info unix.Stat_t
	err := unix.Lstat(path, &info)
	return stamp{Size: info.Size, Changed: info.Ctim.Nano()}, err
}
