package apptest

import (
	"fmt"
	"os"
	"strings"
)

// PeakMiB is the most memory that a running process has held. It is 0 for one that has ended, and where there is no /proc.
func PeakMiB(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kiB float64
	_, _ = fmt.Sscan(line, &kiB)
	return kiB / 1024
}
