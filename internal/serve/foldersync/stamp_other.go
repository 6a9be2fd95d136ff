//go:build !unix

package foldersync

import "os"

func stampOf(path string) (stamp, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return stamp{}, err
	}
	return stamp{Size: info.Size(), Changed: info.ModTime().UnixNano()}, nil
}
