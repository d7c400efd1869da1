import { JAVASCRIPT, type Language, languagesOfFamily } from "../../../base/languages.ts";
import { words } from "../../http/names.ts";
import type { FileFilter } from "../../reading/likely-files.ts";

/** How the libraries of one language route a message by its class. */
export interface Bus {
  name: string;
  languages: readonly Language[];
  /** What shows a file with handlers, besides the annotations and registrations. */
  handlers: Omit<FileFilter, "languages">[];
  /** Annotations of a handler. They name the message, or else its parameter's type does. */
  annotations: string[];
  /** Calls that are given a message's class and its handler. */
  registers: string[];
  /** The libraries' methods that send their argument. */
  sends: string[];
  /** A message also goes to the handlers of its bases. Elsewhere that depends on the library and its setup. */
  inherits?: true;
}

export const BUSES: Bus[] = [
  {
    // MediatR, MassTransit, NServiceBus, Rebus, Wolverine, ABP and Foundatio.
    name: "dotnet",
    languages: languagesOfFamily("csharp"),
    handlers: [
      { methods: words("Handle HandleAsync HandleEventAsync Consume ConsumeAsync") },
      { signs: words("IRequestHandler INotificationHandler ICommandHandler IQueryHandler IExecute") },
    ],
    annotations: [],
    registers: words("Subscribe SubscribeAsync AddSubscription"),
    sends: words(
      "Send SendAsync SendLocal Publish PublishAsync InvokeAsync CreateStream ScheduleSend SchedulePublish ScheduleAsync GetResponse EnqueueAsync WriteAsync TryWrite",
    ),
  },
  {
    // Spring, Guava, greenrobot's EventBus and Axon.
    name: "jvm",
    languages: languagesOfFamily("jvm"),
    handlers: [{ methods: ["onApplicationEvent"], signs: words("DomainEventHandler RequestHandler") }],
    annotations: words(
      "EventListener TransactionalEventListener ApplicationModuleListener Subscribe EventHandler CommandHandler QueryHandler EventSourcingHandler",
    ),
    registers: [],
    sends: words("publishEvent multicastEvent registerEvent andEvent post postSticky sendAndWait"),
    inherits: true,
  },
  {
    // Laravel, and Symfony's Messenger and EventDispatcher.
    name: "php",
    languages: languagesOfFamily("php"),
    handlers: [
      {
        methods: words("subscribe getSubscribedEvents"),
        signs: words(
          "Dispatchable ShouldQueue Mailable Notification MessageHandlerInterface Schedule Artisan",
        ),
      },
      { path: /(^|\/)(Listeners|Jobs)\/|EventServiceProvider\.php$/ },
    ],
    annotations: words("AsMessageHandler AsEventListener"),
    registers: words("listen addListener"),
    sends: words(
      "event broadcast dispatch dispatch_sync dispatch_now dispatchSync dispatchNow dispatchIf dispatchUnless dispatchAfterResponse withChain chain batch job notify notifyNow send sendNow queue later push",
    ),
    inherits: true,
  },
  {
    // NestJS's CQRS.
    name: "javascript",
    languages: JAVASCRIPT,
    handlers: [{ signs: words("IEventHandler ICommandHandler IQueryHandler") }],
    annotations: words("CommandHandler QueryHandler EventsHandler"),
    registers: [],
    sends: words("execute publish publishAll apply"),
  },
  {
    name: "go",
    languages: ["go"],
    handlers: [],
    annotations: [],
    registers: words(
      "RegisterListener AddEventListener RegisterEventHandler NewEventHandler NewCommandHandler",
    ),
    sends: words("Publish Send"),
  },
];
