/**
 * Terminals with a screen: a lab's tabs, and the ones that {@code kubectl exec -it} opens. They live beside their lab's actor
 * and outside it, so a key is echoed without it. The lab gets whole lines and signals.
 */
package dev.kubesim.service.tty;
