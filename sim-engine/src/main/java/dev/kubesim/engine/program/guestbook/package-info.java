/** The front end of Kubernetes' guestbook tutorial. */
package dev.kubesim.engine.program.guestbook;
