import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads from `/proc` what this process has used. */
final class DisproveUsage {
    /** Linux counts in hundredths of a second here. */
    private static final long TICK_NANOSECONDS = 10_000_000;
    /** Among the fields that follow the process's name. */
    private static final int USER_TICKS = 11, SYSTEM_TICKS = 12;

    /** Of all its threads, ended ones and the JVM's own included. */
    static long cpuNanoseconds() {
        String stat = read("/proc/self/stat");
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
        return (Long.parseLong(fields[USER_TICKS]) + Long.parseLong(fields[SYSTEM_TICKS])) * TICK_NANOSECONDS;
    }

    static long peakKilobytes() {
        String status = read("/proc/self/status");
        int start = status.indexOf("VmHWM:") + "VmHWM:".length();
        return Long.parseLong(status.substring(start, status.indexOf("kB", start)).trim());
    }

    private static String read(String path) {
        byte[] bytes = new byte[8192];
        try (FileInputStream file = new FileInputStream(path)) {
            return new String(bytes, 0, file.read(bytes), "ISO-8859-1");
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
