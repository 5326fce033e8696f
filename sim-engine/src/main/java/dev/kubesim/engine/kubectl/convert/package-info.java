/** {@code kubectl convert}, and the API versions that no cluster serves any more. */
package dev.kubesim.engine.kubectl.convert;
