import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Times the runs. A run cannot be stopped, so one that takes long or waits for ever ends the JVM. */
final class DisproveClock extends Thread {
    private static final long SHORT_NANOSECONDS = 10_000_000, LONG_NANOSECONDS = 1_000_000_000;
    private static final int LOOK_EVERY_MILLISECONDS = 50, MOST_LOOKS_ASLEEP = 10;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private boolean isRunning;
    private long processCpuAtBatch, cpuAtRun, timeAtRun, threadsAtRun;
    private int looksAsleep;

    DisproveClock() {
        // In another group, so that it does not count among the program's threads.
        super(Thread.currentThread().getThreadGroup().getParent(), "clock");
        setDaemon(true);
    }

    /** A batch is short but for its last run, so one reading of this costly figure serves all its runs. */
    synchronized void beginBatch() {
        processCpuAtBatch = DisproveUsage.cpuNanoseconds();
    }

    synchronized void beginRun() {
        isRunning = true;
        looksAsleep = 0;
        threadsAtRun = THREADS.getTotalStartedThreadCount();
        cpuAtRun = THREADS.getCurrentThreadCpuTime();
        timeAtRun = System.nanoTime();
    }

    /** The run's CPU time in nanoseconds. Where other threads or the collector may matter, it is an estimate. */
    synchronized long endRun() {
        isRunning = false;
        long cpu = THREADS.getCurrentThreadCpuTime() - cpuAtRun;
        if (cpu < SHORT_NANOSECONDS && THREADS.getTotalStartedThreadCount() == threadsAtRun) return cpu;
        long passed = System.nanoTime() - timeAtRun;
        if (passed < SHORT_NANOSECONDS) return passed;
        return Math.max(cpu, Math.min(passed, DisproveUsage.cpuNanoseconds() - processCpuAtBatch));
    }

    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(LOOK_EVERY_MILLISECONDS);
                look();
            }
        } catch (InterruptedException | OutOfMemoryError unexpected) {
            DisproveServer.retire();
        }
    }

    /** While it holds the lock the run cannot end, so the server cannot reply as well. */
    private synchronized void look() {
        if (!isRunning) return;
        boolean isAwake = false;
        for (Thread thread : DisproveRun.threads()) isAwake |= thread.getState() == State.RUNNABLE;
        if (!isAwake) looksAsleep++;
        boolean isLong = DisproveUsage.cpuNanoseconds() - processCpuAtBatch > LONG_NANOSECONDS;
        if (isLong || looksAsleep > MOST_LOOKS_ASLEEP) DisproveServer.retire();
    }
}
