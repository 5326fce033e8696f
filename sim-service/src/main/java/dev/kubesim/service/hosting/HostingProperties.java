package dev.kubesim.service.hosting;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * All durations are real time.
 *
 * @param idleTimeout how long a simulation that nobody uses or watches stays in memory
 * @param checkpointDelay how long after the last input of a burst a checkpoint follows
 * @param unattendedTimeout how long a command runs on with nobody reading its output
 * @param heartbeat how long a stream stays silent
 * @param maxLive past this many simulations in memory, those idle for longest hibernate
 */
@ConfigurationProperties("kubesim.hosting")
record HostingProperties(
        Duration idleTimeout, Duration checkpointDelay, Duration unattendedTimeout, Duration heartbeat, int maxLive) {}
