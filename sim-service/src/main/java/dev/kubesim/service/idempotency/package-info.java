/** {@code Idempotency-Key}: a repeated POST repeats its answer and not its effect. */
package dev.kubesim.service.idempotency;
