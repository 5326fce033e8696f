/** The record of who administered what. */
package dev.kubesim.service.audit;
