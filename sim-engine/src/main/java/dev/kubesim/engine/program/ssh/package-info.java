/** {@code ssh-keygen}, for the keys that Secrets hold. */
package dev.kubesim.engine.program.ssh;
