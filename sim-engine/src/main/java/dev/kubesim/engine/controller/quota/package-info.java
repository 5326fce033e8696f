/** Keeps the status of ResourceQuotas. */
package dev.kubesim.engine.controller.quota;
