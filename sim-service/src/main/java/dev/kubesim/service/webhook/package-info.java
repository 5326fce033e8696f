/** Tells a platform of its students' achievements, by signed POSTs that are retried until they arrive. */
package dev.kubesim.service.webhook;
