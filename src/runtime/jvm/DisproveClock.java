import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Times the runs. */
final class DisproveClock {
    private static final long SHORT_NANOSECONDS = 10_000_000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private long processCpuAtBatch, cpuAtRun, timeAtRun, threadsAtRun;

    /** A batch is short but for its last run, so one reading of this costly figure serves all its runs. */
    void beginBatch() {
        processCpuAtBatch = DisproveUsage.cpuNanoseconds();
    }

    void beginRun() {
        threadsAtRun = THREADS.getTotalStartedThreadCount();
        cpuAtRun = THREADS.getCurrentThreadCpuTime();
        timeAtRun = System.nanoTime();
    }

    /** The run's CPU time in nanoseconds. Where other threads or the collector may matter, it is an estimate. */
    long endRun() {
        long cpu = THREADS.getCurrentThreadCpuTime() - cpuAtRun;
        if (cpu < SHORT_NANOSECONDS && THREADS.getTotalStartedThreadCount() == threadsAtRun) return cpu;
        long passed = System.nanoTime() - timeAtRun;
        if (passed < SHORT_NANOSECONDS) return passed;
        return Math.max(cpu, Math.min(passed, DisproveUsage.cpuNanoseconds() - processCpuAtBatch));
    }
}
