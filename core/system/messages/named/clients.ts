import { JAVASCRIPT, type Language, languagesOfFamily } from "../../../base/languages.ts";
import { words } from "../../http/names.ts";

/** Where a call has an argument: under one of these keywords, options or fields, or else at this position. */
export type Argument = readonly (string | number)[];

export interface Operation {
  does: "send" | "receive" | "bind";
  calls: string;
  /** The topic, queue or routing key. `receiver` is the object before the dot, which was made with the name. */
  name: Argument | "receiver";
  exchange?: Argument;
  /** The queue of a binding. */
  queue?: Argument;
  /** For a call that other libraries have too, what the receiver or its type must be called. */
  on?: RegExp;
  languages?: readonly Language[];
  /** It counts only if it is given a function. Otherwise the function around it is taken as the handler. */
  needsHandler?: true;
}

export interface Client {
  space: string;
  /** One of these is in the text of each file that uses it. */
  words: string[];
  /** A project uses it only if it imports or mentions one of these. */
  needs?: string[];
  operations: Operation[];
  /** Its names are only a project's convention, so one that nothing handles is no topic. */
  isLoose?: true;
}

export const LANGUAGES = [
  ...JAVASCRIPT,
  ...languagesOfFamily("jvm"),
  "python",
  "go",
  "csharp",
  "php",
] as const;

const GO = ["go"] as const;
const JVM = languagesOfFamily("jvm");
const TOPIC = words("topic topics Topic Topics GroupTopics");
const KEY = words("routing_key routingKey");
const QUEUE_URL = words("QueueUrl queueUrl queue_url QueueName");
const KAFKA = /kafka|sarama|kgo|producer|consumer/i;
const RABBIT = /amqp|rabbit|pika|chan|^ch$/i;
const REDIS = /redis|valkey|^rdb$|^pubsub$|^ISubscriber$|^GetSubscriber$/i;
const NATS = /nats|jetstream|^(nc|js)$/i;

export const CLIENTS: Client[] = [
  {
    space: "kafka",
    words: words("kafka kafkajs aiokafka sarama kgo"),
    operations: [
      {
        does: "send",
        calls: "send send_and_wait produce Produce ProduceAsync ProduceSync SendMessage WriteMessages",
        name: [...TOPIC, 0],
        on: KAFKA,
      },
      {
        does: "receive",
        calls: "subscribe Subscribe SubscribeTopics ConsumePartition NewReader",
        name: [...TOPIC, 0],
        on: KAFKA,
      },
      { does: "receive", calls: "Consume", name: [1], on: KAFKA, languages: GO },
      { does: "receive", calls: "KafkaListener KafkaConsumer AIOKafkaConsumer", name: [...TOPIC, 0] },
    ],
  },
  {
    space: "rabbitmq",
    words: words("rabbit rabbitmq amqp amqplib amqp091 pika"),
    operations: [
      { does: "send", calls: "basic_publish", exchange: [1], name: [2], languages: ["php"] },
      {
        does: "send",
        calls: "basic_publish basicPublish BasicPublish BasicPublishAsync",
        exchange: ["exchange", 0],
        name: [...KEY, 1],
      },
      { does: "send", calls: "publish", exchange: [0], name: [1], on: RABBIT, languages: JAVASCRIPT },
      {
        does: "send",
        calls: "publish",
        exchange: [],
        name: [...KEY, 1],
        on: /exchange/i,
        languages: ["python"],
      },
      { does: "send", calls: "Publish", exchange: [0], name: [1], on: RABBIT, languages: GO },
      { does: "send", calls: "PublishWithContext", exchange: [1], name: [2] },
      { does: "send", calls: "sendToQueue", name: [0] },
      // Counted from the message, since the exchange may be left out.
      { does: "send", calls: "convertAndSend convertSendAndReceive", exchange: [-3], name: [-2], on: RABBIT },
      {
        does: "bind",
        calls: "queue_bind",
        queue: ["queue", 0],
        exchange: ["exchange", 1],
        name: [...KEY, 2],
      },
      { does: "bind", calls: "QueueBind", queue: [0], name: [1], exchange: [2], languages: GO },
      {
        does: "bind",
        calls: "bindQueue queueBind QueueBind QueueBindAsync",
        queue: ["queue", 0],
        exchange: ["exchange", 1],
        name: [...KEY, 2],
      },
      { does: "bind", calls: "QueueBinding", queue: ["value"], exchange: ["exchange"], name: ["key"] },
      {
        does: "bind",
        calls: "RabbitSubscribe RabbitRPC",
        queue: ["queue"],
        exchange: ["exchange"],
        name: KEY,
      },
      {
        does: "bind",
        calls: "with to",
        queue: ["bind"],
        exchange: ["to"],
        name: ["with"],
        on: /^BindingBuilder$/,
        languages: JVM,
      },
      {
        does: "receive",
        calls: "basic_consume basicConsume BasicConsume BasicConsumeAsync RabbitSubscribe RabbitRPC",
        name: ["queue", 0],
      },
      { does: "receive", calls: "consume Consume", name: [0], on: RABBIT },
      { does: "receive", calls: "ConsumeWithContext", name: [1] },
      { does: "receive", calls: "RabbitListener", name: words("queues queuesToDeclare bindings") },
    ],
  },
  {
    space: "nats",
    words: words("nats jetstream"),
    operations: [
      {
        does: "send",
        calls: "publish Publish PublishAsync PublishMsg request Request RequestAsync",
        name: ["subject", "Subject", 0],
        on: NATS,
      },
      {
        does: "receive",
        calls:
          "subscribe Subscribe SubscribeAsync SubscribeSync QueueSubscribe ChanSubscribe PullSubscribe pull_subscribe",
        name: ["subject", 0],
        on: NATS,
      },
    ],
  },
  {
    space: "redis",
    words: words("redis ioredis aioredis valkey"),
    operations: [
      {
        does: "send",
        calls: "publish convertAndSend PublishAsync",
        name: ["channel", 0],
        on: REDIS,
      },
      { does: "send", calls: "Publish", name: [1], on: REDIS, languages: GO },
      { does: "send", calls: "Publish", name: ["channel", 0], on: REDIS },
      { does: "receive", calls: "Subscribe PSubscribe", name: [1], on: REDIS, languages: GO },
      {
        does: "receive",
        calls: "subscribe psubscribe pSubscribe Subscribe SubscribeAsync",
        name: ["channel", 0],
        on: REDIS,
      },
    ],
  },
  {
    space: "sqs",
    words: ["sqs"],
    operations: [
      {
        does: "send",
        calls:
          "SendMessageCommand SendMessageBatchCommand sendMessage sendMessageBatch send_message send_message_batch SendMessage SendMessageAsync",
        name: QUEUE_URL,
      },
      { does: "send", calls: "send SendMessageAsync", name: [0], on: /sqs/i, languages: [...JVM, "csharp"] },
      {
        does: "receive",
        calls: "ReceiveMessageCommand receiveMessage receive_message ReceiveMessage ReceiveMessageAsync",
        name: QUEUE_URL,
      },
      { does: "receive", calls: "create", name: QUEUE_URL, on: /consumer/i, needsHandler: true },
      { does: "receive", calls: "SqsListener SqsMessageHandler", name: ["value", "queueNames", 0] },
    ],
  },
  {
    space: "jms",
    words: ["jms"],
    operations: [
      { does: "send", calls: "convertAndSend", name: [-2], on: /jms/i },
      { does: "receive", calls: "JmsListener", name: ["destination"] },
    ],
  },
  {
    space: "microprofile",
    words: ["microprofile"],
    operations: [
      { does: "send", calls: "Outgoing", name: [0], languages: JVM },
      { does: "receive", calls: "Incoming", name: [0], languages: JVM },
    ],
  },
  {
    space: "asynq",
    words: ["asynq"],
    operations: [
      { does: "send", calls: "NewTask", name: [0], on: /asynq/ },
      { does: "receive", calls: "HandleFunc Handle", name: [0], on: /asynq/, needsHandler: true },
    ],
  },
  {
    // Bull, BullMQ and Bee-Queue, and queues of a project's own that are used like them.
    space: "queue",
    words: words("queue bull bullmq"),
    needs: words("bull bullmq bee-queue @nestjs/bull @nestjs/bullmq enqueue"),
    operations: [
      {
        does: "send",
        calls: "add addBulk enqueue createJob upsertJobScheduler",
        name: "receiver",
        languages: JAVASCRIPT,
      },
      { does: "receive", calls: "process", name: "receiver", needsHandler: true, languages: JAVASCRIPT },
      {
        does: "receive",
        calls: "Worker createWorker createRunner registerWorker",
        name: [0],
        needsHandler: true,
        languages: JAVASCRIPT,
      },
      { does: "receive", calls: "Processor", name: ["name", 0], languages: JAVASCRIPT },
    ],
  },
  {
    // NestJS's events and microservices, Inngest, pg-boss, and jobs of a project's own.
    space: "events",
    words: words("event events emitter job jobs boss inngest microservices"),
    needs: words(
      "OnEvent OnJob EventPattern MessagePattern pg-boss inngest triggerJob enqueueJob dispatchJob scheduleJob addJob",
    ),
    isLoose: true,
    operations: [
      {
        does: "send",
        calls: "emit emitAsync send queue add publish",
        name: ["name", "cmd", 0],
        on: /event|emitter|bus$|client|proxy|job|queue|boss|inngest/i,
        languages: JAVASCRIPT,
      },
      {
        does: "send",
        calls: "triggerJob enqueueJob dispatchJob scheduleJob addJob",
        name: ["name", "id", "type", 0],
        languages: JAVASCRIPT,
      },
      {
        does: "receive",
        calls: "OnEvent OnJob EventPattern MessagePattern",
        name: ["name", "cmd", 0],
        languages: JAVASCRIPT,
      },
      { does: "receive", calls: "work", name: [0], on: /boss/i, needsHandler: true, languages: JAVASCRIPT },
      {
        does: "receive",
        calls: "createFunction",
        name: ["event"],
        needsHandler: true,
        languages: JAVASCRIPT,
      },
    ],
  },
];

/** A class of the project's that has both methods. Its names are known only to it. */
export const OWN_BUS: Operation[] = [
  { does: "send", calls: "publish Publish emit Emit", name: [0] },
  { does: "receive", calls: "subscribe Subscribe on", name: [0], needsHandler: true },
];
