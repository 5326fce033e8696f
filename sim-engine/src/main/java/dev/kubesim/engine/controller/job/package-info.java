/** Jobs, their expiry, and the CronJobs that make them. */
package dev.kubesim.engine.controller.job;
